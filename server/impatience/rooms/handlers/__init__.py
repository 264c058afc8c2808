"""The socket's requests about rooms."""
