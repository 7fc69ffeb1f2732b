"""Correcting how a file is read, importing it again, and importing one section at a time."""

from tests.people import ok, refusal
from tests.rosters import OLD_XLS, ROWS, as_bytes, enrol, send_roster, students, workbook

FIRST = "学号,姓名,教学班\n101,甲,周一\n102,乙,周一"
SECOND = "学号,姓名,教学班\n201,丙,周三"


def proposal(teacher, file, **choices):
    files = {"file": ("a.csv", as_bytes(file))}
    return ok(teacher.post("/api/roster/proposal", files=files, data=choices))


def sections(teacher):
    return {n: each["section"] for n, each in students(teacher).items() if not each["dropped"]}


def test_an_unknown_layout_is_shown_with_its_question_and_read_as_the_teacher_says(teacher):
    file = "Liste\nKennung;Rufname;Haus\n11;Nora;Quist\n12;Max;Adeyemi\n13;Jo;Bell"
    asked = proposal(teacher, file)
    assert (asked["question"]["code"], asked["changes"]) == ("no_header", None)
    assert asked["sheet"]["rows"][2]["cells"] == ["11", "Nora", "Quist"]
    choices = {"header_row": 2, "number_column": 1, "name_column": 2, "family_name_column": 3}
    changes = ok(send_roster(teacher, file, skip_rows=[5], **choices))
    assert [each["name"] for each in changes["added"]] == ["Nora Quist", "Max Adeyemi"]
    skipped = [(each["row"], each["code"]) for each in changes["skipped"]]
    assert skipped == [(1, "title"), (5, "chosen")]


def test_a_skipped_row_can_be_kept(teacher):
    file = "SID,Name,Role\n1,Nora,Student\n2,Jo,TA"
    assert proposal(teacher, file)["sheet"]["rows"][2]["skipped"] == "Not a student's role"
    assert list(enrol(teacher, file, keep_rows=[3])) == ["1", "2"]


def test_choices_that_the_file_does_not_have_are_refused(teacher):
    assert refusal(send_roster(teacher, name_column=9)) == (422, "no_column")
    assert refusal(send_roster(teacher, sheet="二班")) == (422, "no_sheet")
    assert refusal(send_roster(teacher, sectoin="二班")) == (422, "invalid")


def test_one_sheet_is_chosen_and_its_hidden_rows_are_pointed_out(teacher):
    def hide(book):
        book.worksheets[1].row_dimensions[3].hidden = True

    file = workbook([ROWS[0], ["9", "丁"]], ROWS, change=hide)
    changes = ok(send_roster(teacher, file, sheet="Sheet1"))
    assert (len(changes["added"]), changes["hidden_rows"]) == (3, [3])
    assert ok(send_roster(teacher, OLD_XLS))["hidden_rows"] == [3]


def test_importing_again_marks_the_changed_cell_and_not_a_shifted_row_number(teacher):
    enrol(teacher, "序号,学号,姓名,专业\n1,11,甲,数学\n2,12,乙,数学")
    changes = ok(
        send_roster(teacher, "序号,学号,姓名,专业\n1,10,丙,数学\n2,11,甲,数学\n3,12,乙,物理")
    )
    assert [each["cells"] for each in changes["changed"]] == [["columns.专业"]]
    assert changes["unchanged"] == 1


def test_a_class_keeps_the_kind_of_number_that_it_has(teacher):
    enrol(teacher, "Email,Name\nnq@example.edu,Nora")
    changes = ok(send_roster(teacher, "Student ID,Email,Name\n20310042,nq@example.edu,Nora"))
    assert changes["added"] == changes["dropped"] == []


def test_a_column_that_counts_rows_is_not_taken_for_the_numbers_that_a_class_has(teacher):
    enrol(teacher, "学号,姓名\n1,甲")
    assert ok(send_roster(teacher, "编号,学号,姓名\n1,20310042,乙"))["changed"] == []


def test_a_sections_file_leaves_the_others_alone(teacher):
    enrol(teacher, FIRST)
    assert ok(send_roster(teacher, SECOND, section_column=3))["left_alone"] == {"周一": 2}
    enrol(teacher, "学号,姓名\n101,甲\n103,丁", section="周一")
    assert sections(teacher) == {"101": "周一", "103": "周一", "201": "周三"}
    enrol(teacher, SECOND + "\n101,甲,周三")
    assert sections(teacher) == {"101": "周三", "103": "周一", "201": "周三"}
    enrol(teacher, SECOND, whole_class=True)
    assert sections(teacher) == {"201": "周三"}


def test_a_file_without_sections_is_the_whole_class_and_changes_no_section(teacher):
    enrol(teacher, FIRST)
    enrol(teacher, SECOND + "\n101,甲,周三", section_column=0)
    assert sections(teacher) == {"101": "周一", "201": ""}


def test_a_class_that_had_the_column_before_it_had_sections_still_drops_leavers(teacher):
    enrol(teacher, FIRST + "\n201,丙,周三", section_column=0)
    enrol(teacher, "学号,姓名,教学班\n101,甲,周一")
    assert sections(teacher) == {"101": "周一", "201": ""}


def test_the_list_and_the_slips_filter_by_section_and_a_search_ignores_padding(site, teacher):
    codes = enrol(teacher, FIRST + "\n201,张　三,周三")
    assistant = site.assistant()
    for path in ("?section=周三", "/codes?section=周三", "?q=张三"):
        page = assistant.get(f"/teacher/roster{path}").text
        assert [number for number, code in codes.items() if code in page] == ["201"]
        assert 'data-api="PUT' not in page
