from django.urls import path

from wiki.web import views

urlpatterns = [
    path("", views.home, name="home"),
    path("search/", views.search_page, name="search"),
    path("wiki/<path:slug>", views.page, name="page"),
]
