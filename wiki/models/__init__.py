from wiki.models.pages import Build, OldAddress, Page

__all__ = ["Build", "OldAddress", "Page"]
