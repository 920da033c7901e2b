"""Web pages: the marked ones, and made-up ones to train on."""
