"""A hosted game's transport over websockets: links, a guarded server, and a client that reconnects."""
