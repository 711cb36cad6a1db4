"""One player with three devices, and all that can go wrong between them and the server."""
