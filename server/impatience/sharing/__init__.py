"""QR codes, for passing a link to another device."""
