"""/openapi.json, generated from the types that validate the requests."""

import inspect
import re
from collections.abc import Sequence
from types import NoneType
from typing import Any

import msgspec
from aiohttp import web

from cartwise_backend.api.call import UserQuery
from cartwise_backend.api.problems import CONTENT_TYPE, ProblemDocument
from cartwise_backend.api.routes import Route
from cartwise_backend.version import VERSION

Document = dict[str, Any]


def describe(routes: Sequence[Route]) -> Document:
    types = [ProblemDocument, *(kind for route in routes for kind in (_body(route), _answer(route)) if kind)]
    schemas, components = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(types, schemas, strict=True))
    paths: dict[str, Document] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema_of)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Cartwise", "version": VERSION},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _body(route: Route) -> Any:
    return route.described_as or route.types.get("body")


def _answer(route: Route) -> Any:
    kind = route.types["return"]
    made_by_handler = isinstance(kind, type) and issubclass(kind, web.StreamResponse)
    return None if kind is NoneType or made_by_handler else kind


def _operation(route: Route, schema_of: dict[Any, Document]) -> Document:
    if route.types["return"] is NoneType:
        success: Document = {"204": {"description": "Done"}}
    else:
        content = {route.media_type: {"schema": schema_of.get(_answer(route), {})}}
        success = {str(route.status): {"description": "Done", "content": content}}
    problem = {"description": "A problem", "content": {CONTENT_TYPE: {"schema": schema_of[ProblemDocument]}}}
    operation = {
        "summary": inspect.getdoc(route.endpoint) or "",
        "tags": [route.audience],
        "security": [] if route.audience == "public" else [{"token": []}],
        "parameters": _parameters(route),
        "responses": success | {"default": problem},
    }
    if body := _body(route):
        operation["requestBody"] = {
            "required": True,
            "content": {"application/json": {"schema": schema_of[body]}},
        }
    return operation


def _parameters(route: Route) -> list[Document]:
    parameters: list[Document] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in re.findall(r"\{(\w+)", route.path)
    ]
    for query in filter(None, (route.types.get("query"), UserQuery if route.audience == "shopper" else None)):
        parameters += [
            {
                "name": field.encode_name,
                "in": "query",
                "required": field.required,
                "schema": msgspec.json.schema(field.type),
            }
            for field in msgspec.structs.fields(query)
        ]
    return parameters
