"""Documents in memory and the requests that change them. Nothing here knows of HTTP."""
