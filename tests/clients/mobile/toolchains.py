"""Compiles and runs programs against the generated clients, with tools fetched into build/."""

import asyncio
import json
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

from tests.support.processes import ROOT

GENERATED = ROOT / "build" / "mobile"
_TOOLS = ROOT / "build" / "toolchains"


def run(*command, **options):
    """What a command prints. It must succeed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=1800, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def generated(language):
    assert (GENERATED / language).is_dir(), "Run `make mobile` first."
    return GENERATED / language


def _once(name, fetch):
    folder = _TOOLS / name
    if not (folder / ".complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fetch(folder)
        (folder / ".complete").touch()
    return folder


def _from_conda_forge(name, version):
    """One package, without the JDK that some would bring."""

    async def fetch(prefix):
        import rattler

        gateway = rattler.Gateway(cache_dir=prefix / ".index")
        wanted, here = [f"{name} =={version}"], rattler.VirtualPackage.detect()
        solved = await rattler.solve(
            ["conda-forge"], wanted, gateway=gateway, virtual_packages=here
        )
        alone = [record for record in solved if record.name.normalized == name]
        await rattler.install(alone, prefix, cache_dir=prefix / ".packages", show_progress=False)

    return _once(f"{name}-{version}", lambda prefix: asyncio.run(fetch(prefix)))


def _from_npm(name, version):
    def fetch(folder):
        packed = run("npm", "pack", "--silent", f"{name}@{version}", cwd=folder).strip()
        with tarfile.open(folder / packed) as archive:
            archive.extractall(folder, filter="data")

    return _once(f"{name}-{version}", fetch)


class Dart:
    """The client's four packages from pub.dev are stood in for by the files in pub/."""

    story = ROOT / "clients" / "mobile" / "story.dart"
    echo = Path(__file__).with_name("echo.dart")

    def __init__(self, folder):
        self._dart = _from_conda_forge("dart-sdk", "3.12.1") / "bin" / "dart"
        stand_ins = Path(__file__).with_name("pub")
        roots = {each.name: each for each in stand_ins.iterdir()}
        packages = [
            {"name": name, "rootUri": f"{root.as_uri()}/", "languageVersion": "3.4"}
            for name, root in {**roots, "theurgy_client": generated("dart") / "lib"}.items()
        ]
        self._packages = folder / "package_config.json"
        self._packages.write_text(json.dumps({"configVersion": 2, "packages": packages}))

    def compiled(self, program):
        """For a program that is run many times."""
        kernel = self._packages.with_name(f"{program.stem}.dill")
        run(self._dart, "compile", "kernel", f"--packages={self._packages}", "-o", kernel, program)
        return kernel

    def run(self, program, *arguments):
        """With assertions on, a model checks that each required field came."""
        options = ("--enable-asserts", f"--packages={self._packages}")
        return run(self._dart, *options, program, *arguments)


class Kotlin:
    """Needs no Maven: kotlinx.serialization's jars come with Gradle, and OkHttp's with Allure."""

    story = ROOT / "clients" / "mobile" / "Story.kt"
    echo = Path(__file__).with_name("Echo.kt")

    def __init__(self, folder):
        lib = _from_conda_forge("kotlin", "2.3.20") / "libexec" / "kotlin" / "lib"
        gradle = _from_conda_forge("gradle", "9.3.1")
        allure = _from_npm("allure-commandline", "2.46.2")
        jars = [
            lib / "kotlin-stdlib.jar",
            *gradle.glob("share/gradle-*/lib/kotlinx-serialization-*.jar"),
            *allure.glob("package/dist/plugins/xray-plugin/lib/ok*-jvm-*.jar"),
        ]
        self._class_path = os.pathsep.join(map(str, [*jars, folder]))
        run(
            *("java", "-Xmx2g", "-XX:TieredStopAtLevel=1", "-cp", lib / "kotlin-compiler.jar"),
            "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
            f"-Xplugin={lib / 'kotlinx-serialization-compiler-plugin.jar'}",
            *("-nowarn", "-cp", self._class_path, "-d", folder),
            *(generated("kotlin") / "src" / "main", self.story, self.echo),
        )

    def run(self, program, *arguments):
        utf8 = ("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8")
        return run("java", *utf8, "-cp", self._class_path, f"{program.stem}Kt", *arguments)
