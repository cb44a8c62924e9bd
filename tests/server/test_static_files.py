import gzip

from django.http import HttpResponseNotFound
from django.templatetags.static import static

from tabletop.server import static_files


def test_the_copy_is_made_again_only_when_it_is_wrong(settings, tmp_path):
    (source := tmp_path / "source").mkdir()
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [source], tmp_path / "copy"
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    script, packed, stray = source / "a.js", tmp_path / "copy" / "a.js.gz", tmp_path / "copy" / "stray"

    def collected_again():
        stray.touch()
        static_files.collect()
        return not stray.exists()

    script.write_text("one;" * 100)
    static_files.collect()
    assert not collected_again()
    script.write_text("two;" * 100)
    assert collected_again()
    assert gzip.decompress(packed.read_bytes()) == b"two;" * 100
    for lost in ("a.js", static_files.STAMP):
        (tmp_path / "copy" / lost).unlink()
        assert collected_again()
    script.rename(source / "b.js")
    assert collected_again()
    assert not packed.exists()


async def test_an_address_changes_with_any_file_and_versions_never_mix(settings, tmp_path, rf):
    settings.STATICFILES_DIRS = [tmp_path]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    async def no_page(request):
        return HttpResponseNotFound()

    def start(imported):
        for name, text in {"a.js": 'import "./b.js";', "b.js": imported, "a.css": ""}.items():
            (tmp_path / name).write_text(text)
        settings.STATIC_URL = "/static/"  # Django then makes the storage afresh, as a new process would.
        return static("a.js")

    async def get(address):
        response = await static_files.VersionedFiles(no_page)(rf.head(address))
        return response.status_code, response.get("Cache-Control")

    old, again, new = start("one"), start("one"), start("two")
    assert old == again != new
    assert await get(new) == await get(new.replace("a.js", "b.js")) == (200, static_files.FOR_GOOD)
    assert await get(old) == (404, "no-store")
    assert await get(old.replace("a.js", "a.css")) == (200, "no-store")
    assert await get(new.replace("a.js", "c.js")) == (404, None)
    assert await get("/static/a.js") == (200, "max-age=0, public")

    settings.STATIC_URL = "https://files.invalid/"
    assert static("a.js") == "https://files.invalid/a.js"
    settings.DEBUG = True
    assert start("three") == "/static/a.js"
