"""Today's code, held to what each release promised.

These tests know nothing of the server's insides. They use the command, the public Python modules, sockets
and HTTP. The files in programs/ are run in other processes, by a release's own code.
"""
