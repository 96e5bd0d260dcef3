from django.urls import include, path

urlpatterns = [
    path("admin/", include("wiki.admin.urls")),
    path("api/v1/", include("wiki.api.urls")),
    path("", include("wiki.access.urls")),
    path("", include("wiki.web.urls")),
]
