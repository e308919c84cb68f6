"""One scheduler for all divided work, on threads or a cluster. It knows no game."""
