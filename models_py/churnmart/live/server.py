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

    def load(self, study: str | None) -> Predictor:
        with self.lock:
            found = self.database.stat() if self.database.exists() else None
            stamp = (found.st_ino, found.st_mtime_ns) if found else (0, 0)
            if study not in self.loaded or (found and stamp != self.loaded[study][0]):
                self.loaded[study] = stamp, load(self.database, study)
            return self.loaded[study][1]

    def predict(self, study: str | None, records: Any) -> tuple[Predictor, Any]:
        predictor = self.load(study)
        return predictor, predictor.predict(records)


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
            predictor, answers = await run_in_threadpool(published.predict, study, records)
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
