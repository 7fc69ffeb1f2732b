"""The teacher's browser signs in with the token, and gets a cookie in its place."""

from fastapi import APIRouter, Request, Response

from app.errors import NotSignedIn
from app.web.inputs import Input
from app.web.viewer import Anyone, ThisClass, cookie_name, set_cookie, signing_in
from engine.text import N_

router = APIRouter(prefix="/api/teacher/session", tags=["teacher"])


class TeacherSignIn(Input):
    token: str


@router.post("", status_code=204)
def teacher_sign_in(
    classroom: ThisClass, request: Request, response: Response, offered: TeacherSignIn
) -> None:
    with signing_in(request):
        if not classroom.teacher.matches(offered.token.strip()):
            raise NotSignedIn("wrong_token", N_("That is not the teacher's token."))
    cookie = classroom.teacher.open_session(classroom.db)
    set_cookie(request, response, cookie_name(request, "teacher"), cookie, seconds=None)


@router.delete("", status_code=204)
def teacher_sign_out(
    classroom: ThisClass, request: Request, response: Response, viewer: Anyone
) -> None:
    name = cookie_name(request, "teacher")
    if viewer.is_teacher:
        classroom.teacher.close_session(classroom.db, request.cookies.get(name, ""))
    set_cookie(request, response, name, "", seconds=0)
