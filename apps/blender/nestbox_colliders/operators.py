"""The buttons. Slow work is a generator, which yields whenever it waits for the program."""
import json
import tempfile
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

from . import colliders, meshes, program
from .program import Failure

Steps = Generator[None, None, None]
POLL_SECONDS = 0.05


@dataclass
class Status:
    """What the panel shows."""
    steps: Steps | None = None  # The work under way.
    doing: str = ""
    results: list[tuple[str, str]] = field(default_factory=list)  # A level of report, and a text.


status = Status()


def stop_work() -> None:
    if status.steps is not None:
        status.steps.close()
        status.results.append(("WARNING", "Canceled"))
    status.steps = None


def owner_named(name: str) -> bpy.types.Object:
    """No object is kept while the program runs, since an undo would free it."""
    owner = bpy.context.scene.objects.get(name)
    if owner is None:
        raise Failure("it was renamed or deleted")
    return owner


def until_object_mode() -> Steps:
    while bpy.context.mode != "OBJECT":
        status.doing = "Waiting for Object Mode"
        yield


def bake_flags(settings: bpy.types.PropertyGroup) -> list[str]:
    flags = ["--shapes", ",".join(sorted(settings.kinds)) or "box", "--parts", str(settings.parts)]
    if "hull" in settings.kinds:
        flags += ["--hull-vertices", str(settings.hull_vertices)]
    if settings.mirror != "none":
        flags += ["--mirror", settings.mirror]
    return flags + (["--hollow"] if settings.hollow else [])


def tell(level: str, name: str, text: str) -> None:
    status.results.append((level, f"{name}: {text}"))


def figures(answer: program.Answer) -> str:
    count = answer["colls"]
    return (f"{count} collider{'' if count == 1 else 's'}, "
            f"{answer['phantom_hits']:.1%} phantom hits")


def bake(name: str, nestbox: str, folder: Path) -> Steps:
    owner = owner_named(name)
    engine, flags = bpy.context.scene.nestbox.engine, bake_flags(bpy.context.scene.nestbox)
    colliders.check_name(engine, owner)
    meshes.write(folder / "mesh.ply", owner, Matrix())
    sizes = [abs(scale) for scale in owner.matrix_world.to_scale()]
    [answer] = yield from program.call(nestbox, folder, ["bake", "mesh.ply", *flags])

    yield from until_object_mode()
    colliders.replace(engine, owner_named(name), answer["parts"])
    tell("INFO", name, figures(answer))
    if max(sizes) > 1.001 * min(sizes):
        tell("WARNING", name, "its unequal scale skews the colliders: apply it, and bake again")


def check(name: str, nestbox: str, folder: Path) -> Steps:
    owner = owner_named(name)
    children = colliders.of(owner)
    if not children:
        raise Failure("it has no colliders")
    meshes.write(folder / "mesh.ply", owner, Matrix())
    files = [f"{number}.ply" for number in range(len(children))]
    for file, child in zip(files, children):
        meshes.write(folder / file, child, colliders.in_owner(child))

    # However a collider was edited, an engine takes its convex hull.
    hulls = yield from program.call(
        nestbox, folder,
        ["bake", *files, "--shapes", "hull", "--parts", "1", "--hull-vertices", "255"])
    parts = [part for hull in hulls for part in hull["parts"]]
    collider = {"format": "nestbox", "version": 2, "parts": parts}
    (folder / "collider.json").write_text(json.dumps(collider), encoding="utf-8")
    [answer] = yield from program.call(nestbox, folder, ["check", "mesh.ply", "collider.json"])

    if answer["hole"] is None:
        tell("INFO", name, f"no holes; {figures(answer)}")
        return
    hole = owner_named(name).matrix_world @ Vector(answer["hole"]["point"])
    bpy.context.scene.cursor.location = hole
    covered = min(answer["coverage"], 0.9999)
    tell("WARNING", name, f"a hole, at the 3D cursor; {covered:.2%} is covered")


def on_each(work: Callable[[str, str, Path], Steps], names: list[str], nestbox: str) -> Steps:
    """One object that fails does not stop the rest."""
    for done, name in enumerate(names):
        yield from until_object_mode()
        status.doing = f"{done + 1} of {len(names)}: {name}"
        try:
            with tempfile.TemporaryDirectory(prefix="nestbox") as folder:
                yield from work(name, program.find(nestbox), Path(folder))
        except (Failure, OSError) as failure:
            tell("ERROR", name, str(failure))


def start_work(work: Callable[[str, str, Path], Steps], context: bpy.types.Context) -> None:
    chosen = context.preferences.addons[__package__].preferences.program
    names = [owner.name for owner in colliders.selected_owners(context)]
    status.steps = on_each(work, names, bpy.path.abspath(chosen) if chosen else "")
    status.results, status.doing = [], ""


def advance_work() -> bool:
    """False once there is no more to do."""
    is_waiting = False
    try:
        is_waiting = status.steps is not None and next(status.steps, True) is None
    finally:
        if not is_waiting:
            status.steps = None
    return is_waiting


def has_selection(context: bpy.types.Context) -> bool:
    return (status.steps is None and context.mode == "OBJECT"
            and bool(colliders.selected_owners(context)))


class Work(bpy.types.Operator):
    """A button runs it in the background. A script waits for it."""
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return has_selection(context)

    def execute(self, context: bpy.types.Context) -> set[str]:
        start_work(type(self).work, context)
        while advance_work():
            time.sleep(POLL_SECONDS)
        return self.finish()

    def invoke(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        start_work(type(self).work, context)
        self.timer = context.window_manager.event_timer_add(POLL_SECONDS, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        doing = status.doing
        if event.type == "ESC" and event.value == "PRESS":
            stop_work()
        elif event.type != "TIMER":
            return {"PASS_THROUGH"}
        is_waiting = advance_work()
        if not is_waiting or status.doing != doing:
            for area in context.screen.areas:
                area.tag_redraw()
        if is_waiting:
            return {"PASS_THROUGH"}
        self.cancel(context)
        return self.finish()

    def cancel(self, context: bpy.types.Context) -> None:
        """Blender also calls this when the file or the window is closed."""
        stop_work()
        context.window_manager.event_timer_remove(self.timer)

    def finish(self) -> set[str]:
        for level, text in status.results:
            self.report({level}, text)
        return {"FINISHED"}


class Bake(Work):
    """Fit colliders to each selected object, in place of those that were baked before"""
    bl_idname = "nestbox.bake"
    bl_label = "Bake Colliders"
    work = bake


class Check(Work):
    """Look for holes in the colliders of each selected object"""
    bl_idname = "nestbox.check"
    bl_label = "Check for Holes"
    work = check


class Cancel(bpy.types.Operator):
    """Stop. Objects that are not yet baked keep the colliders that they had"""
    bl_idname = "nestbox.cancel"
    bl_label = "Cancel"

    def execute(self, context: bpy.types.Context) -> set[str]:
        stop_work()
        return {"FINISHED"}


class Rename(bpy.types.Operator):
    """Name the colliders of each selected object after it, for the chosen engine"""
    bl_idname = "nestbox.rename"
    bl_label = "Rename Colliders"
    bl_options = {"UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return has_selection(context)

    def execute(self, context: bpy.types.Context) -> set[str]:
        engine = context.scene.nestbox.engine
        for owner in colliders.selected_owners(context):
            try:
                colliders.check_name(engine, owner)
                colliders.rename(engine, owner, colliders.of(owner))
            except Failure as failure:
                self.report({"ERROR"}, f"{owner.name}: {failure}")
        return {"FINISHED"}
