"""A page with no script and no cookie, for where the real one must not or cannot run."""

from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse

from companion.words import ENGLISH, LANGUAGES, Words

_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Zwergenstadt</title>
{style}
</head>
<body><header><h1>Zwergenstadt</h1></header><main class="card">{content}</main></body>
</html>
"""


def plain_page(
    request: Request, *texts: Words, link: tuple[Words, str] | None = None, status: int = 200
) -> HTMLResponse:
    """In the browser's language. `link` is a button's words, and where it leads."""
    wanted = (tag.strip()[:2].lower() for tag in request.headers.get("accept-language", "").split(","))
    language = next((tag for tag in wanted if tag in LANGUAGES), ENGLISH)
    content = "".join(f"<p>{escape(text.text(language))}</p>" for text in texts)
    if link:
        content += f'<a class="button primary" href="{escape(link[1])}">{escape(link[0].text(language))}</a>'
    style = '<link rel="stylesheet" href="/page.css">' if status == 200 else ""  # It would be refused too.
    return HTMLResponse(_PAGE.format(language=language, style=style, content=content), status)
