from wiki.models.graph import Community, GraphVertex, ProjectionState
from wiki.models.jobs import Job, LintFinding
from wiki.models.pages import Build, OldAddress, Page

__all__ = [
    "Build",
    "Community",
    "GraphVertex",
    "Job",
    "LintFinding",
    "OldAddress",
    "Page",
    "ProjectionState",
]
