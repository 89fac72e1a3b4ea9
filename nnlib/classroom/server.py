"""A Jupyter server extension that sends a kernel's messages to the browser at once.

By default the socket holds a small message back for up to 40 ms, in the hope of joining it to the
next. That alone limits a slider to about 20 frames a second.
"""

from typing import Any

SETTING = "kernel_websocket_connection_class"


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    base: Any = server.web_app.settings[SETTING]

    class Prompt(base):
        def connect(self) -> Any:
            self.websocket_handler.set_nodelay(True)
            return super().connect()

    server.web_app.settings[SETTING] = Prompt
