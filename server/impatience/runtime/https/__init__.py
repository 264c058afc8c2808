"""HTTPS for `--domain`, through a Caddy of the server's own."""
