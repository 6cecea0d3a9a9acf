"""Real databases, each started afresh in a folder of its own and reached through a socket there."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import psycopg
import pymysql

STARTING_SECONDS = 120


@dataclass
class Database:
    dialect: str
    cursor: Any
    quote: str = '"'
    placeholder: str = "?"
    double: str = "DOUBLE PRECISION"

    def load(self, columns: dict[str, list[Any]]) -> None:
        """Makes the table `data`. A column's type is that of its values, and None is NULL."""
        types = {bool: "BOOLEAN", int: "BIGINT", float: self.double, str: "TEXT"}
        kinds = [types[type(next(value for value in values if value is not None))] for values in columns.values()]
        names = [self.quote + name.replace(self.quote, 2 * self.quote) + self.quote for name in columns]
        fields = ", ".join(f"{name} {kind}" for name, kind in zip(names, kinds, strict=True))
        self.cursor.execute("DROP TABLE IF EXISTS data")
        self.cursor.execute(f"CREATE TABLE data (place BIGINT, {fields})")
        rows = [(place, *row) for place, row in enumerate(zip(*columns.values(), strict=True))]
        places = "(" + ", ".join([self.placeholder] * len(rows[0])) + ")"
        values = [value for row in rows for value in row]
        self.cursor.execute(f"INSERT INTO data VALUES {', '.join([places] * len(rows))}", values)

    def select(self, expression: str) -> list[str | None]:
        self.cursor.execute(f"SELECT {expression} FROM data ORDER BY place")
        return [row[0] for row in self.cursor.fetchall()]


def program(name: str) -> str:
    """Debian keeps its servers off the PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if found is None:
        raise SystemExit(f"{name} is not installed")
    return found


@contextmanager
def server(commands: Callable[[str], Sequence[list[str]]], connect: Callable[[str], Any]) -> Iterator[Any]:
    """Runs a command that sets a server up, and then the server. Neither will run as root."""
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        if user:
            shutil.chown(folder, user)
        set_up, serve = commands(folder)
        subprocess.run(set_up, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        with subprocess.Popen(serve, user=user, cwd=folder, stdout=log, stderr=log) as process:
            try:
                deadline = time.monotonic() + STARTING_SECONDS
                while (connection := attempt(connect, folder)) is None:
                    if process.poll() is not None or time.monotonic() > deadline:
                        log.seek(0)
                        raise SystemExit(f"{serve[0]} did not start:\n{log.read()}")
                    time.sleep(0.1)
                with connection:
                    yield connection.cursor()
            finally:
                process.terminate()


def attempt(connect: Callable[[str], Any], folder: str) -> Any:
    try:
        return connect(folder)
    except (psycopg.OperationalError, pymysql.OperationalError):
        return None


def postgres_commands(folder: str) -> list[list[str]]:
    data = f"--pgdata={folder}/data"
    return [
        [program("initdb"), data, "--username=test", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"],
        [program("postgres"), "-D", f"{folder}/data", "-k", folder, "-h", "", "-F"],
    ]


def mariadb_commands(folder: str) -> list[list[str]]:
    own = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
    local = [f"--socket={folder}/socket", "--skip-networking", "--skip-grant-tables"]
    return [
        [program("mariadb-install-db"), *own, "--skip-name-resolve"],
        [program("mariadbd"), *own, *local, "--character-set-server=utf8mb4"],
    ]


@contextmanager
def all_databases() -> Iterator[list[Database]]:
    def to_postgres(folder: str) -> Any:
        return psycopg.connect(host=folder, user="test", dbname="postgres", autocommit=True)

    def to_mariadb(folder: str) -> Any:
        return pymysql.connect(unix_socket=f"{folder}/socket", user="test", database="mysql", autocommit=True)

    with server(postgres_commands, to_postgres) as postgres, server(mariadb_commands, to_mariadb) as mariadb:
        yield [
            Database("sqlite", sqlite3.connect(":memory:").cursor()),
            Database("duckdb", duckdb.connect()),
            Database("postgres", postgres, placeholder="%s"),
            Database("mysql", mariadb, quote="`", placeholder="%s", double="DOUBLE"),
        ]
