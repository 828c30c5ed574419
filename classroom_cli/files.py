"""Write a file so that an interruption never leaves half of it."""

from pathlib import Path


def write_whole(path: Path, content: bytes | str) -> None:
    """Write under another name and then rename, which either happens or does not."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
