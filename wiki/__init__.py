"""The wiki: pages projected from the corpus, and every way of reaching them."""
