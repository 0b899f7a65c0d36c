"""Whether a file that is meant for the platform is the task's table, can be made into it, or neither."""

from normalizer.files.archive import OTHER_FORMAT
from normalizer.files.formats.table import AnyTable
from normalizer.files.formats.task import TaskTable
from normalizer.files.reading import File
from normalizer.files.schema import COLUMN_COUNT
from normalizer.findings import Check, FindingLog, Fix, Place, Safety, UnreadableError
from normalizer.messages import option, tr

NOT_THE_TABLE = Check(
    "F019",
    "other-format",
    "The file is sound, but is not the task's table.",
    "The platform reads one format.",
    "a JSON Lines manifest, given as a submission",
    "`chuan pack` converts it.",
)


def check_format(file: File, log: FindingLog, *, has_labels: bool) -> bool:
    """Returns whether the transcripts are known. `has_labels` says that labels come from a second table."""
    format, table = file.format, file.request.profile.table
    names = {"format": tr(format.title), "columns": ", ".join(table.columns)}
    if not format.named:
        message = tr("this is plain text with no column of names, and the task's columns are {columns}", **names)
        if not table.any_format:
            message = tr(
                "{message}; to check its text alone, give {task}", message=message, task=option("task", "vietnamese")
            )
        raise UnreadableError(COLUMN_COUNT, file.name, message, 1)
    if table.labels and not (format.labelled or has_labels):
        message = tr(
            "this is {format} with no column of labels, and the task's columns are {columns}; "
            "pack it with {labels}, or check it under {task}",
            labels=option("labels", "FILE"),
            task=option("task", "vietnamese"),
            **names,
        )
        raise UnreadableError(COLUMN_COUNT, file.name, message, 1)
    convert = Fix(tr("convert it"), Safety.COPY)
    if file.is_workbook:
        log.add(OTHER_FORMAT, tr("this is an Excel workbook, and the platform reads text"), None, convert)
    if isinstance(format, TaskTable):
        return format.is_evident or has_labels
    if format.flaws or file.is_workbook or table.any_format:
        return not format.flaws
    if isinstance(format, AnyTable) and (width := format.columns.width) != len(table.columns):
        message = tr(
            "the rows have {found} columns where the task has {count} ({columns})",
            found=width,
            count=len(table.columns),
            **names,
        )
        log.add(COLUMN_COUNT, message, Place(format.columns.header_line or 1), convert)
    else:
        log.add(NOT_THE_TABLE, tr("this is {format}, and not the task's own", **names), None, convert)
    return True
