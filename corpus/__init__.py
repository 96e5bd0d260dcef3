"""Users' documents: reading them, converting them to prose, and storing both."""
