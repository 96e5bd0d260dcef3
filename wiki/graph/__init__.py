"""The link graph: resolving links, finding communities, and answering readers' questions."""
