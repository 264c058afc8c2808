"""HTTP as bytes, for what a library would refuse to send."""

import asyncio


async def raw(server, request_line):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"{request_line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    return response
