"""Who may do what. One middleware decides it, in front of every route."""
