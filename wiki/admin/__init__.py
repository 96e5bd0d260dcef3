"""The curators' admin. `urls` registers the models, so that commands need not import any of it."""
