"""Draws a scene with OpenGL on EGL, which needs neither a screen nor a graphics card."""

from dataclasses import dataclass
from typing import Any

import cv2
import moderngl
import numpy as np
from numpy.typing import NDArray

from companion.lab.simulator import shaders
from companion.lab.simulator.meshes import Mesh
from companion.lab.simulator.scene import Body, Label, Mapping, Scene, aim, shift, stretch

MOST_UPLOADS = 1500
SAMPLES = 4
BACKDROP = (0.4, 0.4, 0.38, 1)


@dataclass(frozen=True)
class Sighting:
    """A labelled body in the picture. Its box includes hidden parts; `owner` is its value in `owners`."""

    label: Label
    owner: int
    box: tuple[float, float, float, float]
    visible: float
    top_centre: tuple[float, float]


@dataclass(frozen=True)
class Rendering:
    """`picture` is BGR. In `owners`, 0 is anything unlabelled and ARM is a hand or sleeve."""

    picture: NDArray[np.uint8]
    owners: NDArray[np.uint8]
    sightings: list[Sighting]


ARM = 255


def _columns(matrix: NDArray[np.float64]) -> bytes:
    return matrix.T.astype(np.float32).tobytes()


class Renderer:
    def __init__(self, shadow_px: int = 384) -> None:
        egl: dict[str, Any] = {"backend": "egl"}
        self._gl = gl = moderngl.create_context(standalone=True, **egl)
        gl.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._depth = gl.program(shaders.VERTEX, shaders.DEPTH)
        self._owner = gl.program(shaders.VERTEX, shaders.OWNER)
        self._colour = {
            mapping: gl.program(shaders.VERTEX, shaders.COLOUR.replace("MAPPING", str(int(mapping))))
            for mapping in Mapping
        }
        self._shadow_px = shadow_px
        self._shadows = [gl.depth_texture((size, size)) for size in (shadow_px, shadow_px // 2, shadow_px // 2)]
        for shadow in self._shadows:
            shadow.filter = moderngl.NEAREST, moderngl.NEAREST
            shadow.repeat_x = shadow.repeat_y = False
        self._shadow_targets = [gl.framebuffer(depth_attachment=shadow) for shadow in self._shadows]
        self._targets: dict[tuple[int, int], tuple[Any, Any]] = {}
        self._buffers: dict[Mesh, Any] = {}
        self._arrays: dict[tuple[Mesh, int], Any] = {}
        self._textures: dict[int, tuple[NDArray[np.uint8], Any]] = {}

    def render(self, scene: Scene, only: tuple[int, int, int, int] | None = None) -> Rendering:
        """With `only` (x, y, width, height), the picture is valid just there, and costs that much less."""
        picture = np.ascontiguousarray(self._paint(scene, True, BACKDROP, only)[..., 2::-1])
        if only:
            return Rendering(picture, np.zeros(picture.shape[:2], np.uint8), [])
        size = scene.viewpoint.size
        plain = self._targets[size][1]
        plain.use()
        plain.clear()
        _set(self._owner, camera=_columns(self._camera(scene)))
        labelled: list[Body] = []
        for body in scene.bodies:
            if body.label and body.label.kind != "arm":
                labelled.append(body)
            if body.label or body.casts_shadow or body.pose[2, 3] > 2:
                owner = 0 if body.label is None else ARM if body.label.kind == "arm" else len(labelled)
                _set(self._owner, owner=owner, mapping=int(body.material.mapping))
                self._draw(body, self._owner)
        owners = np.ascontiguousarray(self._read(plain, size)[..., 0])
        return Rendering(picture, owners, _sightings(scene, labelled, owners))

    def sketch(self, scene: Scene, samples: int = SAMPLES) -> NDArray[np.uint8]:
        """The picture alone, as RGBA. With no `samples` its edges are jagged, and it costs half as much."""
        return self._paint(scene, True, BACKDROP, None, samples)

    def layer(self, scene: Scene, samples: int = SAMPLES) -> NDArray[np.uint8]:
        """The bodies alone and without shadows, as BGRA with premultiplied colours."""
        rgba = self._paint(scene, False, (0, 0, 0, 0), None, samples)
        return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGRA), np.uint8)

    def _paint(
        self,
        scene: Scene,
        shadowed: bool,
        ground: tuple[float, ...],
        only: tuple[int, int, int, int] | None,
        samples: int = SAMPLES,
    ) -> NDArray[np.uint8]:
        """RGBA."""
        self._forget_uploads()
        size = scene.viewpoint.size
        if size not in self._targets:
            self._targets[size] = self._gl.simple_framebuffer(size, samples=SAMPLES), self._gl.simple_framebuffer(size)
        smooth, plain = self._targets[size]
        self._light(scene, _columns(self._camera(scene)), self._draw_shadows(scene) if shadowed else None)
        smooth.scissor = only and (only[0], size[1] - only[1] - only[3], only[2], only[3])
        target = smooth if samples else plain
        target.use()
        target.clear(*ground)
        # Last first: what lies on top then spares the shading of the table beneath it.
        for body in scene.bodies[::-1]:
            material, program = body.material, self._colour[body.material.mapping]
            _set(program, colour=material.colour)
            _set(program, finish=(material.gloss, material.shininess, material.grain, material.repeat))
            self._draw(body, program)
        if samples:
            self._gl.copy_framebuffer(plain, smooth)
        return self._read(plain, size)

    @staticmethod
    def _read(target: Any, size: tuple[int, int]) -> NDArray[np.uint8]:
        return np.frombuffer(target.read(components=4), np.uint8).reshape(size[1], size[0], 4)[::-1]

    @staticmethod
    def _camera(scene: Scene) -> NDArray[np.float64]:
        view = scene.viewpoint
        near, far = view.distance * 0.15, view.distance * 5
        lens = np.zeros((4, 4))
        lens[0, 0], lens[1, 1] = 2 * view.focal_px / np.array(view.size)
        lens[2, 2:] = (far + near) / (near - far), 2 * far * near / (near - far)
        lens[:2, 2] = np.diag(lens)[:2] * view.off_axis
        lens[3, 2] = -1
        return np.asarray(lens @ np.linalg.inv(view.pose()))

    def _draw_shadows(self, scene: Scene) -> bytes:
        cameras = b""
        fit = stretch(1 / scene.reach, 1 / scene.reach, -0.25 / scene.reach)
        for lamp, target in zip(scene.lighting.lamps, self._shadow_targets, strict=True):
            camera = _columns(fit @ np.linalg.inv(shift(*scene.viewpoint.target) @ aim(lamp.towards)))
            cameras += camera
            target.use()
            target.clear()
            _set(self._depth, camera=camera)
            for body in scene.bodies:
                if body.casts_shadow:
                    self._draw(body, self._depth)
        return cameras

    def _light(self, scene: Scene, camera: bytes, lamp_cameras: bytes | None) -> None:
        """Without `lamp_cameras` there are no shadows."""
        light = scene.lighting
        for unit, shadow in enumerate(self._shadows, start=1):
            shadow.use(unit)
        for program in self._colour.values():
            _set(
                program,
                camera=camera,
                lamp_camera=lamp_cameras or _columns(np.eye(4)) * len(light.lamps),
                shadowed=lamp_cameras is not None,
                eye=tuple(scene.viewpoint.pose()[:3, 3]),
                ambient=light.ambient,
                bounce=light.bounce,
                look=(light.seam_darkness, light.chamfered, light.shoulder, 3 * scene.reach / self._shadow_px),
                towards=[lamp.towards for lamp in light.lamps],
                lamp_colour=[lamp.colour for lamp in light.lamps],
                softness=[lamp.softness for lamp in light.lamps],
                shadow0=1,
                shadow1=2,
                shadow2=3,
            )

    def _draw(self, body: Body, program: Any) -> None:
        picture = body.material.picture
        if picture is not None and program is not self._depth:
            if id(picture) not in self._textures:
                texture = self._gl.texture(picture.shape[1::-1], 4, np.ascontiguousarray(picture).tobytes())
                texture.build_mipmaps()
                self._textures[id(picture)] = picture, texture
            self._textures[id(picture)][1].use(0)
        key = body.mesh, program.glo
        if key not in self._arrays:
            if body.mesh not in self._buffers:
                self._buffers[body.mesh] = self._gl.buffer(body.mesh.vertices.tobytes())
            inputs = {"position": "3f", "normal": "3f", "bevel": "1f"}
            used = [name for name in inputs if program.get(name, None) is not None]
            layout = " ".join(form if name in used else f"{form[0]}x4" for name, form in inputs.items())
            self._arrays[key] = self._gl.vertex_array(program, [(self._buffers[body.mesh], layout, *used)])
        program["pose"].write(_columns(body.pose))
        self._arrays[key].render()

    def _forget_uploads(self) -> None:
        if len(self._buffers) + len(self._textures) > MOST_UPLOADS:
            textures = [texture for _, texture in self._textures.values()]
            for upload in [*self._arrays.values(), *self._buffers.values(), *textures]:
                upload.release()
            self._arrays, self._buffers, self._textures = {}, {}, {}


def _set(program: Any, **uniforms: Any) -> None:
    for name, value in uniforms.items():
        if isinstance(value, bytes):
            program[name].write(value)
        else:
            program[name].value = value


def _sightings(scene: Scene, bodies: list[Body], owners: NDArray[np.uint8]) -> list[Sighting]:
    pixels = np.bincount(owners.ravel(), minlength=256)
    sightings = []
    for owner, body in enumerate(bodies, start=1):
        if body.label is None or not pixels[owner]:
            continue
        corners = body.corners()
        top = [*body.pose[:2, 3], corners[:, 2].max()]
        points = scene.viewpoint.project(np.vstack([corners, top]))
        area = cv2.contourArea(cv2.convexHull(points[:-1].astype(np.float32)))
        (x0, y0), (x1, y1) = points[:-1].min(axis=0), points[:-1].max(axis=0)
        visible = min(1.0, float(pixels[owner]) / max(area, 1.0))
        sightings.append(Sighting(body.label, owner, (x0, y0, x1, y1), visible, (points[-1, 0], points[-1, 1])))
    return sightings
