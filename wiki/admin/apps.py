from django.contrib.admin.apps import SimpleAdminConfig


class CuratorAdminConfig(SimpleAdminConfig):
    default_site = "wiki.admin.site.CuratorSite"
