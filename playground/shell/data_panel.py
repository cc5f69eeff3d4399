"""The sidebar's controls for choosing a table's columns."""

from core import InputError
from playground.lessons.kit.data import (
    NO_LABEL,
    Wants,
    chosen_columns,
    chosen_label,
    origin_of,
    targets,
)
from playground.lessons.kit.origin import Origin, TableColumn
from playground.lessons.kit.plane import PlaneSettings, shown_columns
from playground.lessons.kit.settings import declared
from playground.shell.sheet import Sheet
from playground.shell.widgets import keys_in, show_menu, show_names, show_setting


def show_columns(sheet: Sheet, wants: Wants) -> None:
    try:
        origin = origin_of(sheet.settings, sheet.upload)
    except InputError:
        return  # the player says what is missing
    if not origin.on_plane:
        _show_own_choices(sheet, origin)
    if wants.prepared and not origin.on_plane:
        _show_usual_choices(sheet, origin, wants)


def _show_own_choices(sheet: Sheet, origin: Origin) -> None:
    for key in keys_in(sheet, "data"):
        kind = declared(sheet.settings)[key].kind
        if isinstance(kind, TableColumn) and (offered := kind.among(origin)):
            show_menu(sheet, key, offered, kind.chosen(getattr(sheet.settings, key), origin))


def _show_usual_choices(sheet: Sheet, origin: Origin, wants: Wants) -> None:
    columns, target = chosen_columns(sheet.settings, origin, wants)
    if target:
        show_menu(sheet, "target", list(dict.fromkeys([*targets(origin, wants), target])), target)
    options = dict.fromkeys([*origin.numeric, *origin.categories, *columns])
    options.pop(target, None)
    show_names(sheet, "columns", list(options), columns, placeholder="The suggested ones")
    if wants.label and (labels := origin.labels(wants.most_classes)):
        label = chosen_label(sheet.settings, origin, wants)
        show_menu(sheet, "label", [NO_LABEL, *labels], label or NO_LABEL)
    if any(origin.gaps[name] for name in columns):
        show_setting(sheet, "gaps")
    axes = origin.prepared_names(columns)
    if isinstance(sheet.settings, PlaneSettings) and len(axes) > 1:
        shown = shown_columns(axes, sheet.settings, origin)
        places = dict(zip(("across", "up"), shown, strict=True))
        for key in (key for key in keys_in(sheet, "data") if key in places):
            show_menu(sheet, key, axes, axes[places[key]])
