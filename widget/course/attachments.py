"""The images and downloads that a lesson puts inside its page, and which files may be one."""

import re
import sys
from base64 import b64encode
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..engine.registry import lessons
from .config import Config
from .errors import AddressError

IMAGE_TYPES = {  # The media type's second half, by suffix
    "png": "png",
    "jpg": "jpeg",
    "jpeg": "jpeg",
    "gif": "gif",
    "webp": "webp",
    "svg": "svg+xml",
}


class Attachments:
    """Turns the addresses in one lesson into what its page holds."""

    def __init__(self, lesson: Path, config: Config, inputs: list[Path]) -> None:
        """Each file that an address names joins `inputs`."""
        self._lesson = lesson
        self._folder = lesson.parent
        self._config = config
        self._inputs = inputs
        # A lesson that course.toml names in some other folder keeps the files beside it.
        self._roots = [lesson.parent.resolve()]
        self._sources = [each.text for each in config.lessons if each.text]  # Never published
        if config.file:
            self._roots.insert(0, config.file.parent.resolve())
            self._sources.append(config.file)

    def image(self, address: str) -> str:
        """Return the image's content as a data address."""
        if is_on_another_site(address):
            raise AddressError(
                "an image must be a file beside the lesson, since the page contacts no other site."
            )
        file = self._file(address, address)
        kind = IMAGE_TYPES.get(file.suffix[1:].lower())
        if kind is None:
            raise AddressError(f"an image must be one of: {', '.join(IMAGE_TYPES)}.")
        if not is_file(file):
            raise AddressError(f"there is no image {file}.")
        self._check_publishable(file, address)
        return data_address(file, f"image/{kind}")

    def link(self, address: str) -> dict[str, str]:
        """Return a link's attributes: none for a page that is left out, so that it is text."""
        if is_on_another_site(address):
            return {"href": address}
        parts = urlsplit(address)
        file = self._file(address, parts.path)
        if parts.path.endswith(".md"):
            page = self._page_of_lesson(parts.path)
            return {"href": parts._replace(path=page).geturl()} if page else {}
        if parts.path in self._config.omitted_pages:
            return {}
        if parts.path.endswith(".html") or not is_file(file):
            return {"href": parts.geturl()}
        return self._download(file, address)

    def _page_of_lesson(self, path: str) -> str | None:
        """Return the page that a path to a .md file means, or None if the course leaves it out."""
        name = unquote(path).removeprefix("./").removesuffix(".md")
        if any(lesson.page == f"{name}.html" for lesson in self._config.lessons):
            return path.removesuffix(".md") + ".html"
        for lesson in self._config.lessons:
            if lesson.name == name:  # The home page is not named after its lesson.
                return lesson.page
        shipped = lessons(self._config.course).values()
        if any(name == lesson.name or f"{name}.html" == lesson.page for lesson in shipped):
            print(
                f"Warning: {self._lesson}: the link to {name}.md is shown as plain text, since the "
                "course leaves that lesson out. Add it to `lessons` in course.toml.",
                file=sys.stderr,
            )
            return None
        raise AddressError(f"{Path(name).name}.md is no lesson of this course. Add a [[lesson]].")

    def _download(self, file: Path, address: str) -> dict[str, str]:
        """Return the attributes of a link that carries a file's content."""
        path_in_course = self._check_publishable(file, address)
        if any(part.startswith(".") for part in path_in_course.parts):
            raise AddressError(
                f"{unquote(address)} is a hidden file, or is in a hidden folder. "
                "To publish it, link to a copy that is not hidden."
            )
        return {"href": data_address(file, "application/octet-stream"), "download": file.name}

    def _file(self, address: str, path: str) -> Path:
        """Return the file that the path of an address names, alike on every system."""
        if is_on_a_drive(address):
            raise AddressError(
                f"{unquote(address)} is a place on one computer. Put the file in the course's "
                "folder, and give its path from the lesson."
            )
        file = self._folder / unquote(path).replace("\\", "/")
        self._inputs.append(file)
        return file

    def _check_publishable(self, file: Path, address: str) -> Path:
        """Refuse a file that is not for readers. Return its real path within the course."""
        real = file.resolve()
        root = next((root for root in self._roots if real.is_relative_to(root)), None)
        if root is None:
            raise AddressError(
                f"{unquote(address)} leads outside the course's folder. "
                "To publish the file, copy it into that folder."
            )
        for source in self._sources:
            if real.samefile(source):
                raise AddressError(
                    f"{unquote(address)} would publish {source.name} as you wrote it, with any "
                    "solutions, comments and paths. Link to a copy that is meant for readers."
                )
        return real.relative_to(root)


def is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # Such as a name that is too long for any file
        return False


def is_on_a_drive(address: str) -> bool:
    r"""Tell whether an address begins like file:, C: or \\server\share."""
    if address.startswith("//"):
        return False
    return bool(re.match(r"(?i)file:|[a-z]:|[/\\]{2}", unquote(address)))


def is_on_another_site(address: str) -> bool:
    if is_on_a_drive(address):
        return False
    return bool(urlsplit(address).scheme) or address.startswith("//")


def data_address(file: Path, media_type: str) -> str:
    try:
        content = file.read_bytes()
    except OSError as error:
        raise AddressError(f"{file} cannot be read: {error.strerror}.") from None
    return f"data:{media_type};base64,{b64encode(content).decode()}"
