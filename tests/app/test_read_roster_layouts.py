"""The exports of registrars and learning platforms, each listing the same two made-up students."""

import pytest

from tests.rosters import read, workbook

CHINESE = [("20310042", "苏晚晴"), ("20310107", "韩一舟")]
WESTERN = [("20310042", "Nora Quist"), ("20310107", "Max Adeyemi")]
SORTABLE = [("20310042", "Quist, Nora"), ("20310107", "Adeyemi, Max")]
BY_MAIL = [("nq@example.edu", "Nora Quist"), ("ma@example.edu", "Max Adeyemi")]


def rows(text):
    return [line.split(",") for line in text.split("\n")]


def xml_2003(*lines):
    cells = (
        "".join(f'<Cell{more}><Data ss:Type="String">{text}</Data></Cell>' for more, text in line)
        for line in lines
    )
    body = "".join(f"<Row>{each}</Row>" for each in cells)
    sheet = f'<Worksheet ss:Name="点名"><Table>{body}</Table></Worksheet>'
    return f'<?xml version="1.0"?><Workbook>{sheet}</Workbook>'


# Each: the file, and its students.
KINDS = {
    "the registrar's number beside the platform's": (
        "Student Name,Student ID,Student SIS ID\nNora Quist,51,20310042\nMax Adeyemi,52,20310107",
        WESTERN,
    ),
    "Canvas's gradebook": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n,,,,,Manual Posting\n"
        '    Points Possible,,,,,5.00\n"Quist, Nora",51,20310042,nq,A,4\n'
        '"Adeyemi, Max",52,20310107,ma,A,\n"Student, Test",59,,e41b07,A,',
        SORTABLE,
    ),
    "Canvas's groups": (
        'name,canvas_user_id,user_id,login_id\n"Quist, Nora",51,20310042,nq\n'
        '"Adeyemi, Max",52,20310107,ma',
        SORTABLE,
    ),
    "Moodle in Chinese": ("名字,姓氏,学号\n晚晴,苏,20310042\n一舟,韩,20310107", CHINESE),
    "Moodle without numbers": (
        "First name,Last name,ID number,Email address\n"
        "Nora,Quist,,nq@example.edu\nMax,Adeyemi,,ma@example.edu",
        BY_MAIL,
    ),
    "Blackboard's preview user": (
        "Last Name\tFirst Name\tUsername\tStudent ID\nQuist\tNora\tnq\t20310042\n"
        "Adeyemi\tMax\tma\t20310107\nBell_PreviewUser\tJo\tjb_previewuser\t".encode("utf-16"),
        WESTERN,
    ),
    "Brightspace": (
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n"
        "#20310042,Quist,Nora,#\n#20310107,Adeyemi,Max,#",
        WESTERN,
    ),
    "Gradescope's staff": (
        "Name,Surname,SID,Role\nJo,Bell,77,TA\nNora,Quist,20310042,Student\n"
        "Max,Adeyemi,20310107,Student\nAl,Reyes,,Instructor",
        WESTERN,
    ),
    "Google Classroom": (
        "Last Name,First Name,Email Address,Quiz\nDate,,,5 May\nPoints,,,20\n"
        "Quist,Nora,nq@example.edu,9\nAdeyemi,Max,ma@example.edu,",
        BY_MAIL,
    ),
    "a title like a header, and signatures": (
        workbook(
            rows(
                "编号,MA204,姓名,某教授\n序号,学号,姓名\nNo.,Student ID,Name\n1,20310042,苏晚晴\n"
                "2,20310107,韩一舟\n,合计,2\n,教师签名：,某教授\n,共2人"
            )
        ),
        CHINESE,
    ),
    "classes one above the other": (
        "数学1班,\n学号,姓名\n20310042,苏晚晴\n,\n数学2班,\n学号,姓名\n20310107,韩一舟",
        CHINESE,
    ),
    "blocks side by side": ("学号,姓名,,学号,姓名\n20310042,苏晚晴,,20310107,韩一舟", CHINESE),
    "超星's sheets": (
        workbook(*[rows("成绩\n学生姓名,学号/工号\n苏晚晴,20310042\n韩一舟,20310107")] * 3),
        CHINESE,
    ),
    "a web page called .xls": (
        "<table><tr><th>学号<th>姓名<tr><td>20310042&nbsp;<td><b>苏</b>晚晴"
        "<tr><td>20310107<td>韩一舟</table>".encode("gbk"),
        CHINESE,
    ),
}
SYSTEMS = {
    "Banner": (
        "Course Information,,,,\nCourse Title,Algorithms,,,\nCRN,40211,,,\n,,,,\n"
        "Enrollment Counts,,,,\n,Maximum,Actual,Remaining,\nEnrollment,50,2,48,\n,,,,\n"
        "Summary Class List,,,,\nStudent Name,ID,Registration Status,Level,Class\n"
        '"Quist, Nora",20310042,**Web Registered**,Undergraduate,Junior\n'
        '"Adeyemi, Max",20310107,Registered,Undergraduate,Senior',
        SORTABLE,
    ),
    "PeopleSoft": (
        "<html><table border='1'>\n<tr><th>Notify</th><th>ID</th><th>Name</th><th>Grade Basis</th>"
        "</tr>\n<tr><td></td><td>20310042</td><td>Quist, Nora</td><td>Graded</td></tr>\n"
        "<tr><td></td><td>20310107</td><td>Adeyemi, Max</td><td>Graded</td></tr></table></html>",
        SORTABLE,
    ),
    "MyUCLA": (
        "Term: 31F\nClass: MATH 61 LEC 1\nStudents: 2\n\n\nUID,Name,E-mail,Status,Section\n"
        '203-100-420,"Quist, Nora",nq@example.edu,E,1A\n'
        '203-101-070,"Adeyemi, Max",ma@example.edu,E,1B',
        [("203-100-420", "Quist, Nora"), ("203-101-070", "Adeyemi, Max")],
    ),
    "eGrades": (
        "Enrl Cd,Perm #,Grade,Student Last,Student First Middle,Course ID,Section,Email\n"
        "11502,20310042,,Quist,Nora,MATH8,0100,nq@example.edu\n"
        "11502,20310107,,Adeyemi,Max,MATH8,0100,ma@example.edu",
        WESTERN,
    ),
    "Pearson": (
        "Name,StudentID,Role,Status,UserName\nJo Bell,,Instructor,Active,jb\n"
        "Nora Quist,20310042,Student,Active,nq\nMax Adeyemi,20310107,Student,Active,ma",
        WESTERN,
    ),
    "zyBooks": (
        "Last name,First name,Primary email,School email,Student ID,Class section,Total (3.0)\n"
        "Quist,Nora,n@example.com,nq@example.edu,20310042,1,90\n"
        "Adeyemi,Max,m@example.com,ma@example.edu,20310107,1,80",
        WESTERN,
    ),
    "zyBooks without numbers": (
        "Last name,First name,Primary email,Class section\n"
        "Quist,Nora,nq@example.edu,1\nAdeyemi,Max,ma@example.edu,1",
        BY_MAIL,
    ),
    "Moodle's grading worksheet": (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade"\n'
        '"Participant 801","Nora Quist",nq@example.edu,"No submission",,20.00\n'
        '"Participant 802","Max Adeyemi",ma@example.edu,"No submission",,20.00',
        BY_MAIL,
    ),
    "Canvas with split names": (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n"
        "    Points Possible,,,,,,5\nQuist,Nora,51,20310042,nq,A,\nAdeyemi,Max,52,20310107,ma,A,\n"
        "Student,Test,59,,e41b07,A,",
        WESTERN,
    ),
    "Blackboard Ultra in Chinese": (
        "姓氏,名字,用户名,学生 ID,上次访问,可用性\n"
        "苏,晚晴,swq,20310042,,是\n韩,一舟,hyz,20310107,,是",
        CHINESE,
    ),
    "PowerSchool": (
        "Student_Number\tSchoolID\tFirst_Name\tMiddle_Name\tLast_Name\tMother_Email\r"
        "20310042\t3\tNora\t\tQuist\ta@example.com\r20310107\t3\tMax\t\tAdeyemi\tb@example.com",
        WESTERN,
    ),
    "Charles University": (
        "ukco,family_name,given_name,email,login\n"
        "20310042,Quist,Nora,nq@example.edu,quistn\n20310107,Adeyemi,Max,ma@example.edu,adeyemim",
        WESTERN,
    ),
    "a German registrar": (
        "Vorname;Nachname;Matrikelnummer;Studiengang\nNora;Quist;20310042;Inf\n"
        "Max;Adeyemi;20310107;Inf",
        WESTERN,
    ),
    "a Japanese registrar": ("学籍番号,姓,名\n20310042,苏,晚晴\n20310107,韩,一舟", CHINESE),
    "a roll in Excel's 2003 XML": (
        xml_2003(
            [(' ss:MergeAcross="3"', "点名册")],
            [("", "序号"), ("", "学号"), (' ss:MergeAcross="1"', "姓名"), ("", "专业")],
            [("", "1"), ("", "20310042"), ("", "苏晚晴"), (' ss:Index="5"', "数学")],
            [(' ss:Index="2"', "20310107"), ("", "韩一舟")],
        ),
        CHINESE,
    ),
    "a roll with a header of two rows": (
        workbook(
            rows(
                "某大学课程点名表\n课程号：MA204,,任课教师：某教授\n序号,学号,姓名,考勤,,成绩\n"
                ",,,1,2,平时\n1,20310042,苏晚晴\n2,20310107,韩一舟\n3\n4\n"
                "注：带*者为重修,,\n,,第1页 共1页"
            )
        ),
        CHINESE,
    ),
    "问卷星": (
        "序号,提交答卷时间,来自IP,1、您的姓名：,2、您的学号：\n"
        "1,2031/3/2 9:01:02,略,苏晚晴,20310042\n2,2031/3/2 9:03:40,略,韩一舟,20310107\n"
        "3,2031/3/2 9:09:11,略,苏晚晴,20310042",
        CHINESE,
    ),
    "腾讯问卷": (
        "编号,开始答题时间,答题时长,1.姓名,2.学号,3.作业\n"
        "1,2031/3/2,31,苏晚晴,\t20310042,a.pdf\n2,2031/3/2,58,韩一舟,\t20310107,b.pdf",
        CHINESE,
    ),
}
LAYOUTS = KINDS | SYSTEMS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_proposal_is_right(layout):
    data, students = LAYOUTS[layout]
    assert [(each.number, each.name) for each in read(data)] == students
