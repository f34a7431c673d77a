"""PostgreSQL, S3 and Spark servers of the tests' own, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from adbc_driver_postgresql import dbapi

PASSWORD = "s3cr/et@:x"


def postgres_programs():
    """From the PATH, as conda-forge has them, or from where Debian puts them."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@dataclass
class Postgres:
    port: int

    def url(self, table):
        return f"postgresql://analyst@127.0.0.1:{self.port}/postgres#{table}"

    def connect(self):
        address = (
            f"host=127.0.0.1 port={self.port} user=analyst dbname=postgres password={PASSWORD}"
        )
        return dbapi.connect(address, autocommit=True)

    def run(self, *statements):
        with self.connect() as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.executescript(statement)

    def put(self, table, frame, mode="replace"):
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.adbc_ingest(table, frame.reset_index(drop=True), mode=mode)


@contextmanager
def postgres():
    # The server refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [postgres_programs() / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        server = Postgres(free_port())
        run(
            "initdb",
            "-U",
            "analyst",
            "--pwfile",
            "password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-sync",
        )
        options = f"-p {server.port} -h 127.0.0.1 -k '' -c fsync=off -c timezone=Asia/Tokyo"
        run("pg_ctl", "start", "-o", options, "-l", "log")
        try:
            yield server
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@contextmanager
def s3():
    """The environment with which to reach it."""
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port := free_port(), verbose=False)
    server.start()
    try:
        yield {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "analyst",
            "AWS_SECRET_ACCESS_KEY": PASSWORD,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
    finally:
        server.stop()


@contextmanager
def spark_cluster(folder):
    """A standalone master, two workers of one core each, and a Thrift server. Gives that one's port."""
    master, port, programs = free_port(), free_port(), Path(sys.executable).parent
    address, local = f"spark://127.0.0.1:{master}", ["--host", "127.0.0.1", "--webui-port", "0"]
    start, package = programs / "spark-class", "org.apache.spark.deploy"
    worker = [*local, "--cores", "1", "--memory", "2g", "--work-dir"]
    settings = {
        "spark.ui.enabled": "false",
        "spark.driver.host": "127.0.0.1",
        "spark.sql.shuffle.partitions": "4",
        "spark.hive.server2.thrift.bind.host": "127.0.0.1",
        "spark.hive.server2.thrift.port": port,
    }
    commands = [
        [start, f"{package}.master.Master", *local, "--port", str(master)],
        *(
            [start, f"{package}.worker.Worker", *worker, folder / name, address]
            for name in ("one", "two")
        ),
        [
            *(programs / "spark-submit", "--master", address),
            *(word for name, value in settings.items() for word in ("--conf", f"{name}={value}")),
            *(
                "--class",
                "org.apache.spark.sql.hive.thriftserver.HiveThriftServer2",
                "spark-internal",
            ),
        ],
    ]
    folder.mkdir()
    loopback = {
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_DRIVER_PYTHON": sys.executable,
        "SPARK_SCALA_VERSION": "2.13",
    }
    with (folder / "log").open("w") as log:
        options = {"cwd": folder, "env": os.environ | loopback, "stdout": log, "stderr": log}
        running = [subprocess.Popen(command, **options) for command in commands]
    try:
        while True:
            assert all(process.poll() is None for process in running), (folder / "log").read_text()
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(1)
        yield port
    finally:
        for process in reversed(running):
            process.terminate()
            process.wait()
