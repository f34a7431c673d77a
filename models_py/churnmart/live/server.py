"""Live scoring over HTTP."""

import json
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import JSONResponse
from pydantic import BaseModel

from churnmart.errors import ChurnmartError
from churnmart.live.predictor import Predictor, load, studies_in

MAX_REQUEST_BYTES = 1_000_000
LOOPBACK = ["127.0.0.1", "localhost", "::1", "[::1]"]
RECORD = {"type": "object", "description": "A row as the source file spells it, or just its id."}
BODY = {"oneOf": [RECORD, {"type": "array", "items": RECORD}]}


class Reason(BaseModel):
    feature: str
    value: str
    contribution: float


class Answer(BaseModel):
    customer_id: str | None
    status: str
    churn_probability: float | None
    predicted_churn: bool | None
    reasons: list[Reason]


class Published:
    """The studies' predictors, loaded again when a build replaces the file."""

    def __init__(self, database: Path) -> None:
        self.database, self.lock = database, Lock()
        self.loaded: dict[str | None, tuple[tuple[int, int], Predictor]] = {}

    def current(self, study: str | None) -> Predictor | None:
        stamp, predictor = self.loaded.get(study, (None, None))
        return predictor if self._stamp() in (stamp, None) else None

    def load(self, study: str | None) -> Predictor:
        with self.lock:
            if (predictor := self.current(study)) is None:
                stamp = self._stamp() or (0, 0)
                predictor = load(self.database, study)
                self.loaded[study] = stamp, predictor
            return predictor

    def _stamp(self) -> tuple[int, int] | None:
        try:
            found = self.database.stat()
        except FileNotFoundError:
            return None
        return found.st_ino, found.st_mtime_ns


def create_app(database: Path, default_study: str | None) -> FastAPI:
    published = Published(database)
    if default_study or len(studies_in(database)) == 1:
        published.load(default_study)
    app = FastAPI(title="churnmart", version=version("churnmart"))

    @app.get("/health")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.post(
        "/predict",
        response_model=Answer | list[Answer],
        openapi_extra={
            "requestBody": {"required": True, "content": {"application/json": {"schema": BODY}}}
        },
    )
    async def predict(request: Request, study: str | None = None) -> JSONResponse:
        """One answer for an object, and a list of them for a list."""
        records, study = await _body(request), study or default_study
        try:
            predictor = published.current(study) or await run_in_threadpool(published.load, study)
            answers = await run_in_threadpool(predictor.predict, records)
        except ChurnmartError as error:
            raise HTTPException(422, str(error)) from None
        return JSONResponse(answers, headers={"X-Model-Id": predictor.model_id})

    return app


async def _body(request: Request) -> Any:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_REQUEST_BYTES:
            raise HTTPException(413, f"A request may have at most {MAX_REQUEST_BYTES:,} bytes.")
    try:
        records = json.loads(body)
        # JSON can spell half of a character, which no text can hold.
        json.dumps(records, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"The body is not valid JSON: {error}") from None
    if not isinstance(records, dict | list):
        raise HTTPException(422, "Send one record as an object, or several as a list.")
    return records


def run(database: Path, study: str | None, host: str, port: int) -> None:
    app = create_app(database, study)
    if host in LOOPBACK:
        # Otherwise a web page could reach the scores by pointing its own name at this machine.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=LOOPBACK)
    uvicorn.run(app, host=host, port=port, access_log=False)
