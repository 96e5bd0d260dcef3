from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from wiki.api import claims, pages, search

urlpatterns = [
    path("search/", search.SearchView.as_view()),
    path("suggest/", search.SuggestView.as_view()),
    path("citations/verify/", search.VerifyCitationsView.as_view()),
    path("corroborate/", claims.CorroborateView.as_view()),
    path("pages/", pages.PageList.as_view()),
    path("pages/<path:slug>/", pages.PageDetail.as_view()),
    path("raw/", pages.RawView.as_view()),
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
]
