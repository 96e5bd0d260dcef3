from wiki.models.jobs import Job
from wiki.models.pages import Build, OldAddress, Page

__all__ = ["Build", "Job", "OldAddress", "Page"]
