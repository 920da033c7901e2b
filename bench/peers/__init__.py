"""Other summarizers, as their users would call them. bench/requirements/peers.txt pins them."""
