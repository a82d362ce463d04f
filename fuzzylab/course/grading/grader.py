"""Grade a class: match files to the roster, run them, add the lecturer's marks, and report."""

from pathlib import Path

from fuzzylab._validation import get_language, join_list, join_sentences, tr
from fuzzylab.course.grading import reports
from fuzzylab.course.grading.assignment import Assignment, editions_of
from fuzzylab.course.grading.attempts import Archive, oldest_first
from fuzzylab.course.grading.batch import run_all
from fuzzylab.course.grading.editions import LANGUAGE_CELL
from fuzzylab.course.grading.isolation import sandbox
from fuzzylab.course.grading.marks import Marks
from fuzzylab.course.grading.matching import edition_for, is_copy
from fuzzylab.course.grading.old_results import OldResults
from fuzzylab.course.grading.owners import Directory
from fuzzylab.course.grading.results import choose_attempt
from fuzzylab.course.grading.roster import Roster, Student
from fuzzylab.course.grading.submissions import File, find_files
from fuzzylab.course.grading.upload import Upload
from fuzzylab.course.grading.work import prepare


def grade_class(
    name: str,
    exports: list[Path],
    roster: Path,
    sources: Path,
    out: Path,
    *,
    seconds: float = 20,
    isolated: bool = True,
    column: str | None = None,
) -> str:
    """Add the files in `exports` to the results in `out`/`name`, and say what needs attention."""
    editions = editions_of(sources, name)
    assignment = editions.get(get_language(), editions["en"])  # the one that the lecturer reads
    jail = sandbox.bubblewrap([sources, out, roster, *exports]) if isolated else []
    class_list = Roster(roster)
    upload = Upload(class_list, assignment, column)
    folder = out / assignment.name
    if any(folder.resolve().is_relative_to(export.resolve()) for export in exports):
        raise ValueError(
            tr(
                "{folder} is among the submissions. Choose another folder with --out.",
                folder=folder,
            )
        )
    if not exports and not folder.exists():
        raise ValueError(
            tr("{folder} has no results yet. Give a folder or zip of submissions.", folder=folder)
        )
    Marks(folder, assignment.problems)  # a mistake there is reported before the long part

    archive = Archive(folder / "submissions")
    old_results = OldResults(folder, archive.folder)
    files, not_counted = _sort_files(exports, class_list.students, editions)
    results = []
    for student in class_list.students:
        attempts = oldest_first(student, archive.add(student, files[student]))
        result = choose_attempt(editions, student, attempts)
        results.append(old_results.combine(result, [file.path for file in attempts]))
    for language, edition in editions.items():
        group = [result for result in results if result.language == language]
        run_all(edition, group, jail, seconds, folder / "cache")

    marks = Marks(folder, assignment.problems)  # the lecturer may have saved it meanwhile
    for result in results:
        marks.add_to(result)
    for key in marks.unused():
        not_counted.append(
            tr("The mark {key!r} in marks.xlsx fits no student and problem.", key=key)
        )
    for path in archive.others(class_list.students):
        not_counted.append(
            tr("{path} holds the work of someone who is not on this roster.", path=path)
        )
    folder.mkdir(parents=True, exist_ok=True)
    old_results.save()
    archive.save()
    marks.sheet.save()
    reports.write(assignment, results, not_counted, folder)
    notices = marks.notices + upload.write(results, folder / "import.csv")
    if ids := join_list(student.id for student in class_list.without_id):
        notices.append(
            tr("These people have no ID on the roster, so their login is used: {ids}.", ids=ids)
        )
    return "\n".join(reports.overview(assignment, results, not_counted, folder) + notices)


def _sort_files(
    exports: list[Path], students: list[Student], editions: dict[str, Assignment]
) -> tuple[dict[Student, list[File]], list[str]]:
    """Find each student's files, and describe each file that is nobody's."""
    found = [file for export in exports for file in find_files(export)]
    directory = Directory(students, [file.path for file in found])
    files: dict[Student, list[File]] = {student: [] for student in students}
    not_counted = []
    for file in found:
        assignment = edition_for(editions, file.cells)
        path, name, owners = file.path, assignment.name, directory.owners(file.path)
        if not file.fault and not is_copy(assignment, file.cells):
            file = File(
                path, [], tr("The notebook has none of the answer cells of {name}.", name=name)
            )
        elif "zh" not in editions and any(cell.name == LANGUAGE_CELL for cell in file.cells):
            fault = tr(
                "The notebook is in Chinese, but the sources have no catalogue zh/{name}.po. "
                "Put it back, and give this file again.",
                name=name,
            )
            file = File(path, [], fault)
        if len(owners) == 1:
            files[owners.pop()].append(file)
            continue
        if ids := join_list(sorted(owner.id for owner in owners)):
            sentences = [tr("The name {path!r} fits several students: {ids}.", path=path, ids=ids)]
        else:
            sentences = [tr("The name {path!r} fits nobody on the roster.", path=path)]
        if typed := prepare(assignment, file.cells, "").typed_id:
            sentences.append(tr("The ID typed in the notebook is {typed!r}.", typed=typed))
        not_counted.append(join_sentences([*sentences, tr("Put its author's ID in its name.")]))
    return files, not_counted
