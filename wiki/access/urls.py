from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from wiki.access.welcome import welcome

# A GET shows the button: cached pages are the same for everyone, so none can hold a CSRF token.
logout = LogoutView.as_view(template_name="access/logout.html", http_method_names=["get", "post"])

urlpatterns = [
    path("login/", LoginView.as_view(template_name="access/login.html"), name="login"),
    path("logout/", logout, name="logout"),
    path("welcome/<str:token>/", welcome, name="welcome"),
]
