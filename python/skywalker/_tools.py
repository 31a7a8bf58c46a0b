"""A method for each tool. `make docs` writes this file from the engine's registry."""
# fmt: off
# flake8: noqa: E501

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from .results import Result


class Tools(ABC):
    @abstractmethod
    def _forward(self, tool: str, arguments: Mapping[str, Any]) -> Result:
        """Calls a tool with the locals of its method."""

    def scene_overview(
        self,
        *,
        max_entities: int | None = None,
        offset: int | None = None,
    ) -> Result:
        """Outline the scene.

        Lists the open scene, one entity a line with children indented: #id, name, mesh and color, other
        components, behaviors, local transform and tags. Call it first, to learn what exists and the ids.
        During a play it shows the running game.

        Args:
            max_entities: How many entities to give at most. Default 300.
            offset: How many entities to skip.
        """
        return self._forward("scene_overview", locals())

    def scene_query(
        self,
        *,
        name: str | None = None,
        tag: str | None = None,
        component: str | None = None,
        near: Sequence[float] | None = None,
        radius: float | None = None,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Result:
        """Find entities.

        Finds the entities that pass every filter given, disabled ones included, in scene order, and tells
        how many there are in all. Better than scene_overview in a large scene.

        Args:
            name: The whole name, in any case. `*` stands for any text and `?` for one character.
            tag: A tag that the entity has.
            component: A component that the entity has, such as `light`; or `behaviors`.
            near: A world position, [x, y, z], that the entity is within `radius` of.
            radius: In meters, with `near`. Default 5.
            limit: How many matches to give at most. Default 50.
            offset: How many matches to skip.
        """
        return self._forward("scene_query", locals())

    def scene_new(
        self,
        *,
        name: str | None = None,
        empty: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Start a new scene.

        Replaces the open scene with a new one that has a ground plane, a cube and a camera, or nothing.
        Stops a play. Unsaved edits and the undo history are lost.

        Args:
            name: The scene's name. Default `Untitled`.
            empty: Start with no entities at all.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("scene_new", locals())

    def scene_load(
        self,
        path: str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Open a scene file.

        Replaces the open scene with one from a file, and warns of unknown data, of behaviors that do not
        compile, and of edits that a crash left unsaved. Stops a play. Unsaved edits and the undo history
        are lost, unless the load fails: then nothing changes.

        Args:
            path: A scene file in the project, such as `scenes/main.sky.json`.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("scene_load", locals())

    def scene_save(
        self,
        *,
        path: str | None = None,
        force: bool | None = None,
    ) -> Result:
        """Save the scene.

        Writes the scene to a file, which becomes the open file. Edits reach the file in no other way. Makes
        missing folders, and never leaves half a file. Fails during a play, and with file_changed when
        someone else has changed the open file.

        Args:
            path: Where in the project to save, such as `scenes/main.sky.json`. Default: the open file.
            force: Overwrite the open file though someone else has changed it, or a file of another kind.
        """
        return self._forward("scene_save", locals())

    def scene_recover(
        self,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Recover edits after a crash.

        Brings back the edits to the open scene that an engine had not saved when it crashed or was killed,
        as one undo step. scene_load and scene_new warn when there are any. Call it before you edit, and
        scene_save afterwards. It does not touch the scene's file.

        Args:
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("scene_recover", locals())

    def scene_update(
        self,
        *,
        name: str | None = None,
        seed: int | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Set the scene's name or seed.

        Changes the scene's own keys, and gives both. A new seed takes effect when the next play starts.

        Args:
            name: The scene's name. Its file keeps the name it has.
            seed: What each play's random numbers start from.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("scene_update", locals())

    def entity_get(
        self,
        entity: int | str,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Read an entity.

        Gives all of one entity as JSON: parent, tags, vars, every field of every component, and its
        behaviors with their source. During a play these are the live values, so use it to see what scripts
        did.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("entity_get", locals())

    def entity_create(
        self,
        name: str,
        *,
        parent: int | str | None = None,
        mesh: Literal["cube", "sphere", "plane", "cylinder", "cone", "quad", "capsule", "torus", "grass", "grass_tall", "fern", "flowers", "pebbles", "shell", "rock"] | None = None,
        color: str | None = None,
        position: Sequence[float] | None = None,
        rotation: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        tags: Sequence[str] | None = None,
        vars: Mapping[str, Any] | None = None,
        components: Mapping[str, Any] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Create an entity.

        Adds an entity and tells its id. Give `mesh` or `color` to make it visible, or `components` to make
        a light or a camera; component_schema lists their fields. To create many at once, use batch.

        Args:
            name: What to call it. Names need not be unique, but tools and scripts find entities by them.
            parent: The id or name of its parent. Its transform is then relative to the parent's.
            mesh: A built-in shape. The first eight are centered and fit a 1 m cube; a plane lies flat, and
                a quad faces +Z.
            color: The mesh's color, as `#rrggbb`. Without `mesh` it makes a cube.
            position: [x, y, z] in meters; +Y is up.
            rotation: [pitch, yaw, roll] in degrees; forward is -Z.
            scale: [x, y, z]; [1, 1, 1] is the natural size.
            tags: Labels to find it by.
            vars: Any JSON values by name. Its behaviors share them.
            components: Fields by component, such as `{"light": {"kind": "spot"}, "mesh": {"metallic": 1}}`.
                The arguments above win over these.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("entity_create", locals())

    def entity_update(
        self,
        entity: int | str,
        *,
        name: str | None = None,
        parent: int | str | None = None,
        enabled: bool | None = None,
        unique: bool | None = None,
        tags: Sequence[str] | None = None,
        vars: Mapping[str, Any] | None = None,
        components: Mapping[str, Any] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Edit an entity.

        Changes an entity's name, parent, tags, vars or components, or turns it on or off. What you leave
        out stays as it is. component_schema lists the fields of components.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            name: A new name.
            parent: The id or name of a new parent, or 0 for none. The local transform stays as it is.
            enabled: A disabled entity and its descendants are not drawn and run no behaviors.
            unique: Marks it as the one that scripts mean by its name.
            tags: Replaces all of its tags.
            vars: Merged into its vars, at every depth; null removes a key.
            components: Fields to set by component, such as `{"mesh": {"color": "#2080ff"}}`. A missing
                component is added, and null removes one.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("entity_update", locals())

    def transform(
        self,
        entity: int | str,
        *,
        position: Sequence[float] | None = None,
        rotation: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        translate: Sequence[float] | None = None,
        rotate: Sequence[float] | None = None,
        space: Literal["local", "world"] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Move, turn or scale an entity.

        Sets an entity's position, rotation or scale, or shifts them. Values that are set apply before
        `translate` and `rotate`. Children move with their parent.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            position: Sets [x, y, z], in meters; +Y is up.
            rotation: Sets [pitch, yaw, roll], in degrees; forward is -Z.
            scale: Sets the scale, [x, y, z].
            translate: Adds to the position, along the parent's axes.
            rotate: Adds to the rotation.
            space: What `position` is relative to: the parent (`local`, the default) or the world.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("transform", locals())

    def entity_delete(
        self,
        entity: int | str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Delete an entity.

        Removes an entity and all of its descendants. Their ids are never used again. history can undo it.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("entity_delete", locals())

    def entity_duplicate(
        self,
        *,
        entity: int | str | None = None,
        entities: Sequence[int | str] | None = None,
        name: str | None = None,
        offset: Sequence[float] | None = None,
        count: int | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Copy entities.

        Copies entities with their components, vars, behaviors and descendants, under the same parent, and
        tells the new ids. Links among them lead to the copies. `count` with `offset` makes a row.

        Args:
            entity: The id or name of the entity to copy.
            entities: The ids or names of several.
            name: The copy's name, for a single source. Default: the source's, followed by `copy`.
            offset: How far each copy lies from the one before, [x, y, z].
            count: How many copies; several are numbered from 1. From 1 to 100. Default 1.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("entity_duplicate", locals())

    def environment_get(
        self,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Read the environment.

        Gives every setting of the scene's sky, sun, ambient light, fog and picture processing, as JSON.

        Args:
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("environment_get", locals())

    def environment_update(
        self,
        *,
        preset: Literal["noon", "sunset", "night", "overcast", "studio"] | None = None,
        align_sun_to_hdri: bool | None = None,
        if_revision: int | None = None,
        skyMode: Literal["gradient", "atmosphere", "hdri"] | None = None,
        skyTop: str | Sequence[float] | None = None,
        skyHorizon: str | Sequence[float] | None = None,
        ground: str | Sequence[float] | None = None,
        ambient: float | None = None,
        sunAzimuth: float | None = None,
        sunElevation: float | None = None,
        sunColor: str | Sequence[float] | None = None,
        sunIntensity: float | None = None,
        sunSize: float | None = None,
        fogColor: str | Sequence[float] | None = None,
        fogDensity: float | None = None,
        fogHeight: float | None = None,
        exposure: float | None = None,
        autoExposure: bool | None = None,
        exposureCompensation: float | None = None,
        adaptationSpeed: float | None = None,
        showGrid: bool | None = None,
        bloomIntensity: float | None = None,
        bloomThreshold: float | None = None,
        saturation: float | None = None,
        contrast: float | None = None,
        vignette: float | None = None,
        grain: float | None = None,
        chromaticAberration: float | None = None,
        tonemap: Literal["aces", "agx", "neutral", "filmic", "none"] | None = None,
        temperature: float | None = None,
        tint: float | None = None,
        look: Literal["none", "warm", "cool", "teal_orange", "golden_hour", "bleach", "noir", "vivid", "moonlight", "vintage"] | None = None,
        lut: str | None = None,
        lookStrength: float | None = None,
        hdri: str | None = None,
        hdriRotation: float | None = None,
        hdriIntensity: float | None = None,
        clouds: float | None = None,
        stars: float | None = None,
        cloudMode: Literal["volumetric", "flat"] | None = None,
        cloudHeight: float | None = None,
        cloudThickness: float | None = None,
        cloudDensity: float | None = None,
        cloudScale: float | None = None,
        cloudSpeed: float | None = None,
        reflections: float | None = None,
        ao: float | None = None,
        aoRadius: float | None = None,
        gi: float | None = None,
        giDistance: float | None = None,
        ssr: float | None = None,
        taa: bool | None = None,
        renderScale: float | None = None,
        sharpen: float | None = None,
        shadowSoftness: float | None = None,
        shadowDistance: float | None = None,
        godRays: float | None = None,
        haze: float | None = None,
        windSpeed: float | None = None,
        windDirection: float | None = None,
        localShadowAtlas: int | None = None,
        localShadowLights: int | None = None,
        localShadowUpdates: int | None = None,
        probeBudget: int | None = None,
        probeUpdates: int | None = None,
    ) -> Result:
        """Light the scene.

        Changes the sky, sun, ambient light, fog and picture processing. Start from a `preset`, adjust
        single settings, and judge the result with viewport_capture. What you leave out stays as it is.
        Colors are `#rrggbb`.

        Args:
            preset: A ready-made sky, sun, fog and exposure, applied before the other arguments.
            align_sun_to_hdri: Afterwards, put the sun where the `hdri` is brightest.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
            skyMode: How the sky is drawn.
            skyTop: Color straight up.
            skyHorizon: Color at the horizon.
            ground: Color of the light that comes from below.
            ambient: Strength of the sky's light. From 0 to 10.
            sunAzimuth: Degrees around Y: 0 puts the sun at +Z, 90 at +X.
            sunElevation: Degrees above the horizon. From -90 to 90.
            sunColor: Tint of sunlight.
            sunIntensity: Strength of sunlight. From 0 to 100.
            sunSize: Size factor of the sun's disc. From 0.1 to 8.
            fogColor: Color that far things fade into.
            fogDensity: Fog per meter. From 0 to 1.
            fogHeight: How fast fog thins upward; 0 is even. From 0 to 2.
            exposure: Brightness factor of the picture. From 0.01 to 20.
            autoExposure: Adapts the exposure to the view.
            exposureCompensation: Stops added to the exposure. From -6 to 6.
            adaptationSpeed: How fast that adapting goes. From 0.05 to 20.
            showGrid: Shows the editor's ground grid.
            bloomIntensity: Glow around bright things. From 0 to 5.
            bloomThreshold: Brightness at which the glow starts. From 0 to 10.
            saturation: 0 is gray, 1 unchanged. From 0 to 2.
            contrast: 1 is unchanged. From 0.5 to 2.
            vignette: Darkening of the corners. From 0 to 1.
            grain: Film noise. From 0 to 1.
            chromaticAberration: Color fringes at the edges. From 0 to 1.
            tonemap: The curve that fits bright light into the picture.
            temperature: White balance, from cool to warm. From -1 to 1.
            tint: White balance, from green to magenta. From -1 to 1.
            look: A built-in color grade.
            lut: A .cube file to grade with, in place of the look.
            lookStrength: How much of the grade applies. From 0 to 1.
            hdri: A panoramic .hdr file for the hdri sky.
            hdriRotation: Degrees that the panorama is turned.
            hdriIntensity: Brightness of the panorama. From 0 to 20.
            clouds: How much of the sky is clouded. From 0 to 1.
            stars: How starry the sky is. From 0 to 1.
            cloudMode: How clouds are drawn.
            cloudHeight: Meters up to the cloud base. From 100 to 12000.
            cloudThickness: Meters from base to top. From 100 to 10000.
            cloudDensity: How solid clouds look. From 0 to 4.
            cloudScale: Size factor of clouds. From 0.1 to 8.
            cloudSpeed: How fast clouds drift. From 0 to 100.
            reflections: Strength of the sky's reflection. From 0 to 3.
            ao: Darkening in creases. From 0 to 2.
            aoRadius: Meters that this darkening reaches. From 0.05 to 5.
            gi: Strength of bounced light. From 0 to 1.
            giDistance: Meters that bounced light travels. From 0.5 to 50.
            ssr: Strength of reflections of what is on screen. From 0 to 1.
            taa: Smooths jagged edges.
            renderScale: Share of the full resolution that is drawn. From 0.33 to 1.
            sharpen: Sharpening of the finished picture. From 0 to 1.
            shadowSoftness: Blur of the sun's shadows. From 0 to 6.
            shadowDistance: Meters within which the sun casts shadows; 0 fits the view. From 0 to 5000.
            godRays: Strength of sunbeams. From 0 to 8.
            haze: Thickness of the air that shows them. From 0 to 1.
            windSpeed: Meters a second. From 0 to 60.
            windDirection: Degrees around Y; at 0 the wind heads for +Z.
            localShadowAtlas: Side of the texture that holds the shadows of lights. From 1024 to 8192.
            localShadowLights: Lights that may cast shadows at once. From 0 to 64.
            localShadowUpdates: Shadow maps redrawn in a frame. From 1 to 384.
            probeBudget: Reflection probes in use at once. From 0 to 32.
            probeUpdates: Probe faces redrawn in a frame. From 1 to 192.
        """
        return self._forward("environment_update", locals())

    def batch(
        self,
        operations: Sequence[Mapping[str, Any]],
        *,
        label: str | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Make many calls as one.

        Runs up to 100,000 tool calls in order as one edit: one round trip, one undo step, and all or
        nothing. When one fails, everything is taken back, files included, and the error gives its index,
        from 0. Later operations can name entities that earlier ones created. A batch cannot hold
        scene_new, scene_load, scene_recover, history, sim_control or another batch.

        Args:
            operations: The calls to make in order, each `{"tool": NAME, "args": {...}}`.
            label: What the history calls this change, such as `Build the bridge`.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("batch", locals())

    def tool_call(
        self,
        tool: str,
        *,
        args: Mapping[str, Any] | None = None,
    ) -> Result:
        """Call a tool by name.

        Runs any tool and gives its result, for tools that your tool list does not show. tool_help finds
        them and gives their arguments.

        Args:
            tool: The tool's name.
            args: Its arguments.
        """
        return self._forward("tool_call", locals())

    def history(
        self,
        action: Literal["undo", "redo", "list"],
        *,
        steps: int | None = None,
        actor: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Undo, redo or list edits.

        Undoes or redoes edits to the scene, or lists them, oldest first, with who made each and what it
        touched. One call or one batch is one edit, and the last 256 are kept. Everyone who works on the
        scene shares one history, so pass `actor` to undo only your own. Edits during a play are not
        recorded, and undo and redo need the play stopped.

        Args:
            action: What to do.
            steps: How many edits to undo or redo. From 1 to 100. Default 1.
            actor: Undo or redo only this actor's edits, and fail with not_your_edit if the next is someone
                else's. `list` shows the actors.
            limit: How many of the latest edits to list. Default 20.
            offset: How many of the latest edits to skip.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("history", locals())

    def behavior_set(
        self,
        entity: int | str,
        name: str,
        *,
        source: str | None = None,
        path: str | None = None,
        intent: str | None = None,
        spec: Mapping[str, Any] | None = None,
        enabled: bool | None = None,
        allow_errors: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Attach a script to an entity.

        Adds or changes a behavior: a script in the Wander language that runs on an entity during a play.
        The source is compiled first; if it has errors, nothing changes and you get each with its line and
        a hint. Arguments you leave out keep their values. Try it with sim_control `step`; behavior_remove
        takes it off. An example:

        ```
        var speed = 3
        var laps = 0
        on tick
        if key("d") then move self by (speed * dt, 0, 0) end
        if self.position.x > 10 then
        self.position.x = 0
        laps += 1
        emit "lap" to find("Judge")
        end
        end
        on event "cheer"
        self.color = #ffd040
        wait 0.5
        log "{self.name} has run {laps} laps"
        end
        ```

        A `var` is stored on the entity, where entity_get shows it; `let` makes a local. Other handlers are
        `on start`, `on key "space"` and `on click`. wander_reference teaches the rest.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            name: The behavior's name on this entity. One that exists is replaced.
            source: The Wander code.
            path: In place of `source`: a `.wander` file of the project, which many entities can share. A
                play reloads it when it changes.
            intent: What it is meant to do, in a plain sentence.
            spec: Its rules in words: `{summary, rules: [{text, tests}], notes}`, where `tests` names the
                `test` blocks that prove a rule. behavior_spec matches the two.
            enabled: Whether it runs. A new one does.
            allow_errors: Store it even if the code does not compile, or its file is missing.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("behavior_set", locals())

    def behavior_remove(
        self,
        entity: int | str,
        name: str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Take a script off an entity.

        Removes one behavior, with its intent and spec. The entity keeps its vars, and a file that the
        behavior named stays. To keep it but stop it, give behavior_set `enabled: false`.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            name: The behavior's name on this entity.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("behavior_remove", locals())

    def wander_check(
        self,
        *,
        source: str | None = None,
        path: str | None = None,
        format: bool | None = None,
        disassemble: bool | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """Check Wander code.

        Compiles Wander code without attaching or running it. Gives each error and warning with its line,
        column and a hint, and lists the vars, states and handlers it found. wander_reference teaches the
        language.

        Args:
            source: The Wander code.
            path: Instead, the project's `.wander` file that holds it.
            format: Also give `formatted`: the source in the canonical layout, with its comments.
            disassemble: Also give `bytecode`: a listing of the instructions, if it compiles.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("wander_check", locals())

    def wander_reference(
        self,
        *,
        topic: str | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """Learn the Wander language.

        Gives a short guide to Wander, the language of behaviors: its syntax, states, waits, events, tests,
        pitfalls and every builtin. Read it once before you write a script. With a topic, it gives
        signatures, exact rules and a worked example.

        Args:
            topic: A builtin (`spawn`), a category (`math`), a keyword (`wait`), a trigger (`key`), a
                component (`light`) or a subject (`states`, `tests`), in any case. Leave it out for the
                guide.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("wander_reference", locals())

    def wander_test(
        self,
        *,
        entity: int | str | None = None,
        name: str | None = None,
        source: str | None = None,
        path: str | None = None,
        filter: str | None = None,
        mode: Literal["entity", "scene", "isolated"] | None = None,
        max_seconds: float | None = None,
        coverage: bool | None = None,
    ) -> Result:
        """Run a behavior's tests.

        Runs `test "name" ... end` blocks, each in a fresh sandbox, so the scene and the play are untouched.
        A block starts after one tick with `self` as the entity, and can `wait`, `emit`, `press`, `hold`,
        `release` and `click`. It fails on a false `expect`, on any runtime error, or at the time limit.
        Failing tests are part of the result; only code that does not compile fails the call.

        Args:
            entity: The id or name of the entity that has the behavior.
            name: The behavior's name.
            source: Wander code to test in place of a stored behavior.
            path: Instead, a script, scene, prefab or folder as it is saved; `.` is the whole project.
            filter: Runs only the tests whose name contains this, ignoring case.
            mode: What the sandbox holds: a copy of the `entity` alone (the default with one), of the whole
                `scene`, or an `isolated` cube named Subject.
            max_seconds: The seconds of play, paused or not, after which a test fails. From 1 to 3600.
                Default 600.
            coverage: Also gives the lines that no test ran.
        """
        return self._forward("wander_test", locals())

    def behavior_spec(
        self,
        entity: int | str,
        name: str,
    ) -> Result:
        """Match a behavior's rules with its tests.

        Compares the rules in a behavior's spec with the `test` blocks in its code. Lists the rules that
        have no test, the tests that a rule names and the code lacks, the tests that no rule names, and the
        params with their values on this entity. It runs nothing: wander_test does. behavior_set stores the
        spec.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            name: The behavior's name on this entity.
        """
        return self._forward("behavior_spec", locals())

    def sim_control(
        self,
        action: Literal["play", "pause", "stop", "step", "status", "pause_game", "resume_game", "time_scale", "rewind"],
        *,
        ticks: int | None = None,
        until: str | None = None,
        watch: Sequence[str] | None = None,
        scale: float | None = None,
        interpolation: bool | None = None,
        frame: int | None = None,
    ) -> Result:
        """Play, step or stop the game.

        Runs the game. `step` advances it by `ticks`, starting a play if there is none, and gives what
        scripts logged and their errors; then look with entity_get or viewport_capture. `stop` ends the
        play and discards all that happened in it, your edits included. `rewind` returns to an earlier
        `frame`. On a shared server `play` runs the game in real time and `pause` holds it; elsewhere only
        `step` moves time. `pause_game`, `resume_game` and `time_scale` act on the game's own clock, as its
        scripts can. `status` changes nothing. The same scene and input always give the same `hash`.

        Args:
            action: What to do.
            ticks: How many ticks to `step`, at 60 a second. From 1 to 36000. Default 60.
            until: A Wander expression that only reads, such as `find("Hero").hp <= 0`. `step` ends after
                the first tick that makes it true, or else after `ticks`, and answers `reached`.
            watch: Wander expressions whose values `step` gives in `watch`, in order, when it ends.
            scale: For `time_scale`: the speed of the game clock, where 1 is normal. From 0 to 10.
            interpolation: With any action: whether frames show motion between ticks. It starts on.
            frame: For `rewind`: the earlier frame to return to, exactly. Input and edits from then on are
                dropped.
        """
        return self._forward("sim_control", locals())

    def logs(
        self,
        *,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Result:
        """Read the script log.

        Gives the latest log lines and errors of scripts, oldest first, each with its entity, behavior and
        line. The last 500 are kept, also after `stop`, and repeats in a row fold into one.

        Args:
            limit: How many of the latest messages to give. Default 30.
            offset: How many of the latest messages to skip.
        """
        return self._forward("logs", locals())

    def sim_input(
        self,
        *,
        press: Sequence[str] | None = None,
        hold: Sequence[str] | None = None,
        release: Sequence[str] | None = None,
        text: str | None = None,
        actions: Sequence[Any] | None = None,
        axes: Sequence[Mapping[str, Any]] | None = None,
        release_actions: Sequence[str] | None = None,
        gamepad: Mapping[str, Any] | None = None,
        mouse: Mapping[str, Any] | None = None,
        viewport: Sequence[int] | None = None,
        click: int | str | None = None,
        event: str | None = None,
        data: Any | None = None,
        target: int | str | None = None,
        after: int | None = None,
    ) -> Result:
        """Send input to the game.

        Queues keys, actions, axes, the mouse, a gamepad, a click or an event, as a player would give them.
        Keys, mouse and pads drive the actions that input_map binds to them. Input acts on the next tick,
        so follow with sim_control `step`; with `after`, a whole timed sequence can be queued before one
        step. It may be sent before the play starts, and `stop` clears it.

        Args:
            press: Keys to tap, such as `w`, `space` or `left`. Each fires `on key`, and key_pressed() for
                one tick.
            hold: Keys to keep down: key() is true until they are released.
            release: Held keys to let go.
            text: Text to type, for typed_text().
            actions: Actions to hold, whatever they are bound to. Each is a name such as `jump`, for one
                tick, or `{"name": "jump", "ticks": 20, "value": 1}`.
            axes: Axes to push, as in `[{"name": "move", "y": 1, "ticks": 60}]`.
            release_actions: Actions and axes to let go before their ticks are up.
            gamepad: Changes to a pad, which last until the next change.
            mouse: Movement and buttons of the mouse.
            viewport: [width, height] of the game's window in pixels. At first 1920 by 1080. From 1 to
                16384.
            click: The id or name of an entity whose `on click` fires.
            event: The name of an event to send, for `on event`.
            data: Any JSON value, which the event's handler reads as `data`.
            target: The id or name of the event's receiver. Default: every entity.
            after: How many ticks pass before all this acts.
        """
        return self._forward("sim_input", locals())

    def input_map(
        self,
        *,
        operation: Literal["get", "set_action", "remove_action", "reset", "set", "add_preset"] | None = None,
        name: str | None = None,
        type: Literal["button", "axis", "axis2d"] | None = None,
        bindings: Sequence[Any] | None = None,
        deadzone: float | None = None,
        threshold: float | None = None,
        description: str | None = None,
        map: Mapping[str, Any] | None = None,
        preset: Literal["drive"] | None = None,
        catalog: bool | None = None,
    ) -> Result:
        """Read or change the input actions.

        Gives the actions in input.json with their bindings, and their state in the latest tick. Scripts use
        them through `on action`, action(), pressed(), released() and axis(). Without the file a game has
        move, look, cursor, jump, fire, aim, interact, sprint and pause. `set_action` adds to those, or
        changes the given keys of one; `set` replaces the whole map, and `reset` brings back the default. A
        running play follows at its next step. Undo does not cover files.

        Args:
            operation: What to do. Default `get`.
            name: The action to set or remove: letters, digits, `_`, `-` and `.`.
            type: Its type. A new action is a `button` unless this is given.
            bindings: Its controls: `key:q`, `mouse:left`, `pad:south`, `pad:leftStick`; composites such as
                `wasd` or `qe`; or objects with `source`, or `up`, `down`, `left` and `right`, or
                `negative` and `positive`, and optionally `scale`, `invertX`, `invertY` and `deadzone`.
            deadzone: How far a stick or a trigger moves before it counts, below 1. Default 0.15.
            threshold: The value at which a button is held, above 0 and at most 1. Default 0.5.
            description: What the action is for.
            map: The whole file, for `set`: `{"actions": {"dash": {"bindings": ["key:q"]}}}`.
            preset: For `add_preset`. `drive` adds throttle, brake, steer and handbrake.
            catalog: Also give the name of every control.
        """
        return self._forward("input_map", locals())

    def sim_trace(
        self,
        entities: Sequence[int | str],
        properties: Sequence[str],
        *,
        ticks: int | None = None,
        every: int | None = None,
        press: Sequence[str] | None = None,
        hold: Sequence[str] | None = None,
        restore: bool | None = None,
        display_hz: float | None = None,
        interpolation: bool | None = None,
    ) -> Result:
        """Trace properties over time.

        Runs the game for `ticks` and samples properties of entities along the way, from before the first
        tick. Use it to check a jump, a chase or a score in numbers. It goes on from a play that is
        running; else it starts one and stops it afterwards. With display_hz it samples the frames of a
        display, with interpolation and `on frame`, and gives stepJitter: 0 is even motion, 2 is every
        other frame standing still.

        Args:
            entities: The ids or names of the entities to follow.
            properties: What to sample of each: `transform.position`, `transform.position.y` or any other
                COMPONENT.FIELD; `vars.score` or `vars.stats.hp`; `name`, `enabled` or `tags`.
            ticks: How many ticks to run, at 60 a second. From 1 to 7200. Default 120.
            every: Ticks between two samples (default 10), or with display_hz frames (default 1). At least
                1.
            press: Keys to tap in the first tick.
            hold: Keys to keep down until the trace ends.
            restore: Stop the play afterwards, if this call started it. Default true.
            display_hz: Sample what a display of this rate shows, and measure how smooth that is. From 30 to
                240.
            interpolation: For this display only. Default: as sim_control has set it.
        """
        return self._forward("sim_trace", locals())

    def sim_teleport(
        self,
        entity: int | str,
        *,
        position: Sequence[float] | None = None,
        rotation: Sequence[float] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Teleport an entity.

        Puts an entity at a position or rotation so that no frame shows it on the way there. With neither,
        it only ends the smoothing of its latest move.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            position: Meters from its parent.
            rotation: Pitch, yaw and roll in degrees, relative to its parent.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("sim_teleport", locals())

    def viewport_capture(
        self,
        *,
        width: int | None = None,
        height: int | None = None,
        view: Literal["editor", "scene"] | None = None,
        camera_entity: int | str | None = None,
        eye: Sequence[float] | None = None,
        target: Sequence[float] | None = None,
        fov: float | None = None,
        annotate: bool | None = None,
        overlays: bool | None = None,
        samples: int | None = None,
        include_image: bool | None = None,
        save_path: str | None = None,
        offset: int | None = None,
        alpha: float | None = None,
        frame_handlers: bool | None = None,
        aperture: float | None = None,
        focus_distance: float | None = None,
        tilt_shift: float | None = None,
        clay: bool | None = None,
        debug_view: str | None = None,
        quality: Literal["full", "balanced", "fast"] | None = None,
    ) -> Result:
        """Look at the scene.

        Renders the scene, or the running game, to a PNG and lists the entities in view, nearest first, each
        with its screen box [x, y, width, height] in pixels from the top left. The picture labels them with
        their #id. One that is covered by others is marked hidden. Use it to check every visual change.

        Args:
            width: Pixels. From 16 to 2048. Default 768.
            height: Pixels. From 16 to 2048. Default 432.
            view: The editor's camera (see camera_set) or the scene's primary one. Default: editor while
                editing, scene during play.
            camera_entity: Look through this entity's camera instead.
            eye: Look from this point, for this picture only.
            target: Look at this point, for this picture only.
            fov: Vertical field of view in degrees, with eye or target. From 5 to 150.
            annotate: Draw each entity's box and #id. Default true.
            overlays: Outline the selection, and draw the 1 m grid if the environment's showGrid is on: X is
                red, Z blue. Default true.
            samples: Anti-aliasing samples for each pixel. From 1 to 64. Default 4.
            include_image: Send the picture along with the text. Default true.
            save_path: Also write it to this .png file in the project.
            offset: Skip this many of the visible entities in the list. From 0 to 1e+06.
            alpha: During play, the moment to show: 0 is before the latest tick and 1 after it. From 0 to 1.
                Default 1.
            frame_handlers: During play, run `on frame` for this picture. Its changes do not last.
            aperture: F-number for depth of field, in place of the camera's: 1.4 blurs much. From 0 to 64.
            focus_distance: Meters to what is sharp. Default: the camera's, or what is in the middle. From 0
                to 100000.
            tilt_shift: Blur toward the top and the bottom, as of a miniature. From 0 to 1.
            clay: Make every surface plain grey, to judge shapes and light.
            debug_view: Such as albedo, normals, depth or wireframe; viewport_debug_view lists them.
            quality: Default: full.
        """
        return self._forward("viewport_capture", locals())

    def viewport_multi(
        self,
        *,
        focus: int | str | None = None,
        size: int | None = None,
        annotate: bool | None = None,
        overlays: bool | None = None,
        include_image: bool | None = None,
        save_path: str | None = None,
    ) -> Result:
        """Look from four sides.

        Renders one 2x2 picture of the scene or of one entity: in perspective, and from the top, the front
        and the side without perspective, all three at one scale. Use it to see what floats, sinks,
        overlaps or is out of line.

        Args:
            focus: Show this entity and its children. Default: everything but ground planes.
            size: Pixels along the side of each view. From 96 to 1024. Default 384.
            annotate: Draw each entity's box and #id.
            overlays: Draw the grid, a dark line at height 0 and the selection's outline. Default true.
            include_image: Send the picture along with the text. Default true.
            save_path: Also write it to this .png file in the project.
        """
        return self._forward("viewport_multi", locals())

    def viewport_pick(
        self,
        x: float,
        y: float,
        *,
        width: int | None = None,
        height: int | None = None,
    ) -> Result:
        """Find the entity at a pixel.

        Names the entity that the editor's camera sees at a pixel. Give the width and height of the picture
        that the pixel is from. For the point in the world, use raycast with the same arguments.

        Args:
            x: Pixels from the left.
            y: Pixels from the top.
            width: Of the picture that x and y are from. From 1 to 16384. Default 768.
            height: Of that picture. From 1 to 16384. Default 432.
        """
        return self._forward("viewport_pick", locals())

    def camera_set(
        self,
        *,
        frame: int | str | None = None,
        eye: Sequence[float] | None = None,
        target: Sequence[float] | None = None,
        yaw: float | None = None,
        pitch: float | None = None,
        distance: float | None = None,
    ) -> Result:
        """Move the editor camera.

        Moves the editor's camera, which viewport_capture looks through while editing. Arguments apply in
        this order: frame, eye and target, yaw, pitch, distance. With none it reports the camera. It
        changes nothing in the scene.

        Args:
            frame: Fill the picture with this entity and its children, or with "all".
            eye: Where the camera stands.
            target: The point that it looks at and circles.
            yaw: Degrees around the target: 0 stands on its +Z side, 90 on its +X side.
            pitch: Degrees above the target. From -89 to 89.
            distance: Meters from the target. From 0.2 to 1e+09.
        """
        return self._forward("camera_set", locals())

    def viewport_quality(
        self,
        *,
        quality: Literal["full", "balanced", "fast"] | None = None,
    ) -> Result:
        """Set the live view's quality.

        Sets or reports the quality of the editor's viewport while it moves or plays; at rest it is full. It
        starts as fast, without ambient occlusion or reflections of the scene. viewport_capture has a
        `quality` of its own.

        Args:
            quality: Leave it out to ask.
        """
        return self._forward("viewport_quality", locals())

    def viewport_debug_view(
        self,
        *,
        view: str | None = None,
        list: bool | None = None,
    ) -> Result:
        """Set the live view's debug view.

        Makes the live view that an editor shows draw one aspect of the scene, such as its normals or its
        wireframe, and says what the colors mean. For a picture of one, give viewport_capture a
        `debug_view`.

        Args:
            view: Such as final, albedo, normals, depth or wireframe. Leave it out to ask.
            list: Also give every view, with what its colors mean.
        """
        return self._forward("viewport_debug_view", locals())

    def perf_stats(
        self,
        *,
        frames: int | None = None,
        width: int | None = None,
        height: int | None = None,
        view: Any | None = None,
        quality: Literal["full", "balanced", "fast"] | None = None,
        passes: bool | None = None,
        characters: bool | None = None,
    ) -> Result:
        """Measure what drawing costs.

        Counts the draw calls, triangles and lights of one frame, and the scene's entities. With `frames` it
        also draws and times that many, for 30 seconds at most. For the time that scripts take, use
        sim_profile.

        Args:
            frames: Draw this many frames, and time them. From 0 to 600.
            width: Pixels. From 64 to 4096. Default 1920.
            height: Pixels. From 64 to 4096. Default 1080.
            view: "editor", "scene" or {eye, target, fov}. Default: editor while editing, scene during play.
            quality: Default: full.
            passes: No effect.
            characters: No effect.
        """
        return self._forward("perf_stats", locals())

    def selection_get(
        self,
        *,
        offset: int | None = None,
    ) -> Result:
        """Read the selection.

        Lists the selected entities. When a person says "this" or "these", they mean the selection.

        Args:
            offset: How many entities to skip in the text.
        """
        return self._forward("selection_get", locals())

    def selection_set(
        self,
        entities: Sequence[int | str],
    ) -> Result:
        """Select entities.

        Replaces the selection, to point entities out to a person. Pictures with overlays outline them in
        orange. The selection is no part of the scene, so it is neither saved nor undone.

        Args:
            entities: Ids or names. An empty list clears the selection.
        """
        return self._forward("selection_set", locals())

    def raycast(
        self,
        *,
        origin: Sequence[float] | None = None,
        direction: Sequence[float] | None = None,
        x: float | None = None,
        y: float | None = None,
        width: int | None = None,
        height: int | None = None,
        exclude: Sequence[int | str] | None = None,
    ) -> Result:
        """Cast a ray.

        Finds the first shown mesh along a ray, and gives its entity, the point, the normal and the
        distance. Cast down from an `origin` to learn the ground's height, or through a pixel of
        viewport_capture to turn it into a world position. It tests triangles and needs no colliders.

        Args:
            origin: Where the ray starts, in the world.
            direction: Which way it goes from `origin`. Default: straight down.
            x: Instead of `origin`: pixels from the left of the editor camera's picture.
            y: Pixels from its top.
            width: Of the picture that x and y are from. From 1 to 16384. Default 768.
            height: Of that picture. From 1 to 16384. Default 432.
            exclude: The ray passes through these and their descendants.
        """
        return self._forward("raycast", locals())

    def place_on_surface(
        self,
        entities: Sequence[int | str],
        *,
        offset: float | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Set entities down.

        Moves entities straight down, or up out of the ground, until their bounds and their children's rest
        on the mesh below their middle. One with nothing below it stays, and is listed in `skipped`.

        Args:
            entities: Ids or names.
            offset: Meters to leave above the surface; below 0 it sinks in.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("place_on_surface", locals())

    def scatter(
        self,
        count: int,
        *,
        source: int | str | None = None,
        prefab: str | None = None,
        center: Sequence[float] | None = None,
        size: float | Sequence[float] | None = None,
        radius: float | None = None,
        min_distance: float | None = None,
        yaw: float | Sequence[float] | None = None,
        scale: float | Sequence[float] | None = None,
        on_surface: bool | None = None,
        surface: int | str | None = None,
        seed: int | None = None,
        group: str | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Scatter copies.

        Spreads many copies of an entity or a prefab over an area at random, each turned, scaled and resting
        on the ground: trees, rocks, coins. They are named `NAME 1` onward under one new root, and one undo
        removes them all. Fewer may fit than `count`.

        Args:
            count: How many copies to try for. From 1 to 2000.
            source: The entity to copy, with its descendants.
            prefab: Or the path of a .prefab.json file to place instances of.
            center: The middle of the area. Default: the origin.
            size: A rectangle's [x, z] sides in meters; [20, 20] unless given. From 0 to 1e+09.
            radius: A circle instead of the rectangle. From 0 to 1e+09.
            min_distance: Meters between copies at least, seen from above.
            yaw: Degrees to turn each copy by, as [min, max] or one number; [0, 360] unless given. From
                -3600 to 3600.
            scale: A factor on each copy's size, as [min, max] or one number; 1 unless given. From -10000 to
                10000.
            on_surface: Rest each copy on the highest mesh at its spot; else it is level with `center`.
                Default true.
            surface: Use only spots where that mesh is this entity's or a descendant's.
            seed: The same seed gives the same layout. Default 1.
            group: The name of the new root that holds the copies. Default: `NAME scatter`.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("scatter", locals())

    def prefab_create(
        self,
        entity: int | str,
        path: str,
        *,
        description: str | None = None,
        tags: Sequence[str] | None = None,
        link: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Make a prefab.

        Saves an entity and its descendants as a prefab: a file that prefab_instantiate, scatter and a
        script's spawn("prefab:PATH") make copies of. It replaces a prefab at that path, whose instances
        follow. prefab_apply writes later changes of an instance back to the file.

        Args:
            entity: The id or name of the entity at the top of the tree.
            path: The file to write, such as `prefabs/lamp.prefab.json`.
            description: What it is, for asset_list.
            tags: Labels to find the file by.
            link: Makes the tree itself an instance of the new prefab. Default true.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_create", locals())

    def prefab_instantiate(
        self,
        prefab: str,
        *,
        position: Sequence[float] | None = None,
        yaw: float | None = None,
        rotation: Sequence[float] | None = None,
        scale: float | None = None,
        parent: int | str | None = None,
        name: str | None = None,
        on_surface: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Place a prefab.

        Adds an instance of a prefab and tells its root's id. Edit its entities like any others: the scene
        saves only what differs, and the rest follows the prefab's file. prefab_overrides, prefab_revert,
        prefab_apply and prefab_unpack manage the differences.

        Args:
            prefab: The prefab's path, or `guid:` and its guid.
            position: [x, y, z] in meters, relative to the parent; +Y is up.
            yaw: Degrees about +Y, in place of the prefab's own yaw.
            rotation: [pitch, yaw, roll] in degrees. Wins over `yaw`.
            scale: Multiplies the prefab's own scale. Default 1.
            parent: The id or name of the entity to put it under.
            name: The root's name. Default: its name in the prefab.
            on_surface: Moves it up or down until it rests on the mesh below.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_instantiate", locals())

    def prefab_overrides(
        self,
        *,
        entity: int | str | None = None,
        prefab: str | None = None,
        offset: int | None = None,
    ) -> Result:
        """Compare instances with their prefabs.

        Lists the scene's prefab instances, and counts how each differs from its prefab. With `entity` it
        gives that instance's overridden values, removed members and added entities.

        Args:
            entity: The id or name of an instance's root or of a member, to list its differences.
            prefab: Lists only the instances of this prefab.
            offset: How many instances to skip.
        """
        return self._forward("prefab_overrides", locals())

    def prefab_revert(
        self,
        entity: int | str,
        *,
        property: str | None = None,
        all: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Take back overrides.

        Gives an entity of an instance the prefab's values again, as the file has them now. The root keeps
        its name and its transform, and entities that were added to the instance stay.

        Args:
            entity: The id or name of an instance's root or of a member.
            property: Only this one, such as `light.range`, `light`, `vars.hp` or `tags`.
            all: Takes in the whole instance. Without `property`, removed members come back too.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_revert", locals())

    def prefab_apply(
        self,
        entity: int | str,
        *,
        property: str | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Write overrides to the prefab.

        Writes all of an instance's differences to its prefab's file, added and removed entities too, or
        else one property of one entity. The other instances follow, and keep their own overrides. An undo
        restores the scene, but not the file.

        Args:
            entity: The id or name of an instance's root or of a member.
            property: Only this one of the entity's, such as `light.range`, `light` or `vars.hp`.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_apply", locals())

    def prefab_unpack(
        self,
        entity: int | str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Part an instance from its prefab.

        Turns an instance into ordinary entities, which the scene saves in full and which no longer follow
        the prefab.

        Args:
            entity: The id or name of an instance's root or of a member.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_unpack", locals())

    def prefab_relink(
        self,
        prefab: str,
        *,
        entities: Sequence[int | str] | None = None,
        max_overrides: int | None = None,
        dry_run: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Link copies to a prefab.

        Turns ordinary trees of entities into instances of a prefab that they resemble, matching descendants
        by name. No value changes: what differs becomes an override.

        Args:
            prefab: The prefab's path, or `guid:` and its guid.
            entities: The tops of the trees to link. Default: all that look like the prefab.
            max_overrides: How many differences a tree may have.
            dry_run: Only tells what it would link.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("prefab_relink", locals())

    def asset_list(
        self,
        *,
        type: Literal["scene", "prefab", "material", "script", "sequence", "controller", "animation", "agent", "mesh", "texture", "audio", "video", "dialogue"] | None = None,
        tag: str | None = None,
        query: str | None = None,
        limit: int | None = None,
        offset: int | None = None,
    ) -> Result:
        """List the project's assets.

        Lists the project's scenes, prefabs, materials, scripts, images, models and sounds by path, with
        their tags and descriptions. asset_info tells more of one, and file_read shows its text.

        Args:
            type: Only assets of this type.
            tag: Only assets with this tag.
            query: Part of a path or a description, a tag, or a pattern with `*` and `?` for paths. Ignores
                case.
            limit: How many matches to give at most. Default 60.
            offset: How many matches to skip.
        """
        return self._forward("asset_list", locals())

    def asset_info(
        self,
        asset: str,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Inspect an asset.

        Gives an asset's guid, type, size, tags and description, the entities of the open scene that use it,
        and a material's fields, a prefab's root and size, a model's parts, bounds, bones and clips, or an
        image's size.

        Args:
            asset: A path, `asset:PATH` or `guid:HEX`.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("asset_info", locals())

    def asset_import(
        self,
        path: str,
        *,
        description: str | None = None,
        tags: Sequence[str] | None = None,
        create_entity: str | None = None,
        position: Sequence[float] | None = None,
        normalize: bool | None = None,
        z_up: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Register an asset.

        Registers a file of the project: writes its guid, tags and description to a `.meta` file beside it.
        Call it again to change them. Any asset works without this. A model (glTF, GLB, OBJ, PLY or STL)
        also gets material files, a prefab when it has several parts, and a `.anim` file when it has bones.

        Args:
            path: A file that is in the project already.
            description: What it is, for asset_list to show and search.
            tags: Replaces its tags.
            create_entity: For a mesh: the name of a new entity that uses it.
            position: Where that entity goes.
            normalize: For a mesh: center it and fit it into a meter. Off for a rigged one, unless given.
                Default true.
            z_up: For a mesh: its file has +Z up.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("asset_import", locals())

    def asset_move(
        self,
        asset: str,
        to: str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Move or rename an asset.

        Moves a file with its `.meta` file, keeps its guid, and changes the fields and prefab instances of
        the open scene to match. Warns of scripts and other files that still name the old path. Fails with
        exists rather than replace a file. Undo restores the scene, not the file.

        Args:
            asset: A path, `asset:PATH` or `guid:HEX`.
            to: The new path, or a folder with a final slash.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("asset_move", locals())

    def material_create(
        self,
        path: str,
        *,
        preset: Literal["gold", "silver", "copper", "chrome", "brushed_steel", "iron", "plastic", "rubber", "ceramic", "car_paint", "glass", "water", "ice", "skin", "wax", "leaves", "snow", "velvet", "neon", "toon", "toon_metal", "clay"] | None = None,
        scatterColor: str | None = None,
        scatterRadius: Any | None = None,
        lobeMix: float | None = None,
        lobeRoughness: float | None = None,
        microNormal: Any | None = None,
        microNormalTiling: float | None = None,
        transmission: float | None = None,
        irisCenter: Any | None = None,
        irisCenter2: Any | None = None,
        irisRadius: float | None = None,
        irisDepth: float | None = None,
        corneaRoughness: float | None = None,
        eyeShadow: float | None = None,
        limbusDarkening: float | None = None,
        sheenColor: str | None = None,
        sheenRoughness: float | None = None,
        fuzz: float | None = None,
        hairShift: float | None = None,
        hairSpecular: float | None = None,
        hairDirection: Any | None = None,
        alphaMode: str | None = None,
        color: str | Sequence[float] | None = None,
        metallic: float | None = None,
        roughness: float | None = None,
        emissive: str | Sequence[float] | None = None,
        texture: str | None = None,
        tilingU: float | None = None,
        tilingV: float | None = None,
        unlit: bool | None = None,
        shading: Literal["pbr", "toon", "unlit", "water", "skin", "eye", "cloth", "hair_card"] | None = None,
        normalMap: str | None = None,
        ormMap: str | None = None,
        emissiveMap: str | None = None,
        normalStrength: float | None = None,
        occlusionStrength: float | None = None,
        triplanar: bool | None = None,
        clearcoat: float | None = None,
        clearcoatRoughness: float | None = None,
        flakes: float | None = None,
        flakeSize: float | None = None,
        subsurface: float | None = None,
        rim: float | None = None,
        outline: float | None = None,
        outlineColor: str | Sequence[float] | None = None,
        doubleSided: bool | None = None,
        alphaCutoff: float | None = None,
    ) -> Result:
        """Create a material.

        Writes a new `.mat.json` file: a surface that many meshes can share. Start from a `preset`, set
        single fields, or both. material_assign gives it to meshes, and material_update changes it. Fails
        with exists when the file does. Colors are `#rrggbb`.

        Args:
            path: The material's file, such as `materials/brick.mat.json`.
            preset: A ready-made look, applied before the other arguments.
            scatterColor: For `skin` shading; not drawn yet.
            scatterRadius: For `skin` shading; not drawn yet.
            lobeMix: For `skin` shading; not drawn yet.
            lobeRoughness: For `skin` shading; not drawn yet.
            microNormal: For `skin` shading; not drawn yet.
            microNormalTiling: For `skin` shading; not drawn yet.
            transmission: For `skin` shading; not drawn yet.
            irisCenter: For `eye` shading; not drawn yet.
            irisCenter2: For `eye` shading; not drawn yet.
            irisRadius: For `eye` shading; not drawn yet.
            irisDepth: For `eye` shading; not drawn yet.
            corneaRoughness: For `eye` shading; not drawn yet.
            eyeShadow: For `eye` shading; not drawn yet.
            limbusDarkening: For `eye` shading; not drawn yet.
            sheenColor: For `cloth` shading; not drawn yet.
            sheenRoughness: For `cloth` shading; not drawn yet.
            fuzz: For `cloth` shading; not drawn yet.
            hairShift: For `hair_card` shading; not drawn yet.
            hairSpecular: For `hair_card` shading; not drawn yet.
            hairDirection: For `hair_card` shading; not drawn yet.
            alphaMode: For `hair_card` shading; not drawn yet.
            color: Surface color. An alpha below 1 lets what is behind show.
            metallic: 0 for paint or stone, 1 for bare metal. From 0 to 1.
            roughness: Low is glossy, high is matte. From 0.02 to 1.
            emissive: Light the surface gives off. Alpha is its strength.
            texture: Image that multiplies the color.
            tilingU: Repeats of the images across. From 0.01 to 1000.
            tilingV: Repeats of the images down. From 0.01 to 1000.
            unlit: Shows color and emission as they are, without light or fog.
            shading: How the surface answers light.
            normalMap: Image of surface normals.
            ormMap: Image of occlusion, roughness and metallic.
            emissiveMap: Image that multiplies the emissive color.
            normalStrength: Depth of the normal map. From 0 to 4.
            occlusionStrength: How much the ormMap's occlusion darkens. From 0 to 1.
            triplanar: Projects the images along the world's axes.
            clearcoat: Strength of a glossy top layer. From 0 to 1.
            clearcoatRoughness: Roughness of that layer. From 0 to 1.
            flakes: Sparkle of metal flakes in paint. From 0 to 1.
            flakeSize: A flake's size in meters. From 5e-05 to 0.05.
            subsurface: How far light seeps through. From 0 to 1.
            rim: Glow along the silhouette. From 0 to 4.
            outline: Width of the outline in pixels. From 0 to 12.
            outlineColor: Color of the outline.
            doubleSided: Draws back faces too.
            alphaCutoff: Cuts holes where alpha is lower; 0 is off. From 0 to 1.
        """
        return self._forward("material_create", locals())

    def material_update(
        self,
        path: str,
        *,
        preset: Literal["gold", "silver", "copper", "chrome", "brushed_steel", "iron", "plastic", "rubber", "ceramic", "car_paint", "glass", "water", "ice", "skin", "wax", "leaves", "snow", "velvet", "neon", "toon", "toon_metal", "clay"] | None = None,
        scatterColor: str | None = None,
        scatterRadius: Any | None = None,
        lobeMix: float | None = None,
        lobeRoughness: float | None = None,
        microNormal: Any | None = None,
        microNormalTiling: float | None = None,
        transmission: float | None = None,
        irisCenter: Any | None = None,
        irisCenter2: Any | None = None,
        irisRadius: float | None = None,
        irisDepth: float | None = None,
        corneaRoughness: float | None = None,
        eyeShadow: float | None = None,
        limbusDarkening: float | None = None,
        sheenColor: str | None = None,
        sheenRoughness: float | None = None,
        fuzz: float | None = None,
        hairShift: float | None = None,
        hairSpecular: float | None = None,
        hairDirection: Any | None = None,
        alphaMode: str | None = None,
        color: str | Sequence[float] | None = None,
        metallic: float | None = None,
        roughness: float | None = None,
        emissive: str | Sequence[float] | None = None,
        texture: str | None = None,
        tilingU: float | None = None,
        tilingV: float | None = None,
        unlit: bool | None = None,
        shading: Literal["pbr", "toon", "unlit", "water", "skin", "eye", "cloth", "hair_card"] | None = None,
        normalMap: str | None = None,
        ormMap: str | None = None,
        emissiveMap: str | None = None,
        normalStrength: float | None = None,
        occlusionStrength: float | None = None,
        triplanar: bool | None = None,
        clearcoat: float | None = None,
        clearcoatRoughness: float | None = None,
        flakes: float | None = None,
        flakeSize: float | None = None,
        subsurface: float | None = None,
        rim: float | None = None,
        outline: float | None = None,
        outlineColor: str | Sequence[float] | None = None,
        doubleSided: bool | None = None,
        alphaCutoff: float | None = None,
    ) -> Result:
        """Change a material.

        Changes fields of a `.mat.json` file, and so the look of every mesh that uses it. What you leave out
        stays as it is. Undo does not cover files.

        Args:
            path: The material's file, such as `materials/brick.mat.json`.
            preset: A ready-made look, applied before the other arguments.
            scatterColor: For `skin` shading; not drawn yet.
            scatterRadius: For `skin` shading; not drawn yet.
            lobeMix: For `skin` shading; not drawn yet.
            lobeRoughness: For `skin` shading; not drawn yet.
            microNormal: For `skin` shading; not drawn yet.
            microNormalTiling: For `skin` shading; not drawn yet.
            transmission: For `skin` shading; not drawn yet.
            irisCenter: For `eye` shading; not drawn yet.
            irisCenter2: For `eye` shading; not drawn yet.
            irisRadius: For `eye` shading; not drawn yet.
            irisDepth: For `eye` shading; not drawn yet.
            corneaRoughness: For `eye` shading; not drawn yet.
            eyeShadow: For `eye` shading; not drawn yet.
            limbusDarkening: For `eye` shading; not drawn yet.
            sheenColor: For `cloth` shading; not drawn yet.
            sheenRoughness: For `cloth` shading; not drawn yet.
            fuzz: For `cloth` shading; not drawn yet.
            hairShift: For `hair_card` shading; not drawn yet.
            hairSpecular: For `hair_card` shading; not drawn yet.
            hairDirection: For `hair_card` shading; not drawn yet.
            alphaMode: For `hair_card` shading; not drawn yet.
            color: Surface color. An alpha below 1 lets what is behind show.
            metallic: 0 for paint or stone, 1 for bare metal. From 0 to 1.
            roughness: Low is glossy, high is matte. From 0.02 to 1.
            emissive: Light the surface gives off. Alpha is its strength.
            texture: Image that multiplies the color.
            tilingU: Repeats of the images across. From 0.01 to 1000.
            tilingV: Repeats of the images down. From 0.01 to 1000.
            unlit: Shows color and emission as they are, without light or fog.
            shading: How the surface answers light.
            normalMap: Image of surface normals.
            ormMap: Image of occlusion, roughness and metallic.
            emissiveMap: Image that multiplies the emissive color.
            normalStrength: Depth of the normal map. From 0 to 4.
            occlusionStrength: How much the ormMap's occlusion darkens. From 0 to 1.
            triplanar: Projects the images along the world's axes.
            clearcoat: Strength of a glossy top layer. From 0 to 1.
            clearcoatRoughness: Roughness of that layer. From 0 to 1.
            flakes: Sparkle of metal flakes in paint. From 0 to 1.
            flakeSize: A flake's size in meters. From 5e-05 to 0.05.
            subsurface: How far light seeps through. From 0 to 1.
            rim: Glow along the silhouette. From 0 to 4.
            outline: Width of the outline in pixels. From 0 to 12.
            outlineColor: Color of the outline.
            doubleSided: Draws back faces too.
            alphaCutoff: Cuts holes where alpha is lower; 0 is off. From 0 to 1.
        """
        return self._forward("material_update", locals())

    def material_assign(
        self,
        entities: Sequence[int | str],
        material: str,
        *,
        if_revision: int | None = None,
    ) -> Result:
        """Give meshes a material.

        Sets the `material` of each entity's mesh. A material replaces the mesh's own surface values, which
        return when it is cleared.

        Args:
            entities: Ids or names of entities with a mesh.
            material: A `.mat.json` file, or an empty string for none.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("material_assign", locals())

    def file_read(
        self,
        path: str,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Read a project file.

        Gives a text file of the project: a Wander module, a prefab, a material, game.json, notes. A line
        with its size comes first. asset_list finds files.

        Args:
            path: A text file in the project, such as `scripts/util.wander`.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("file_read", locals())

    def file_write(
        self,
        path: str,
        text: str,
    ) -> Result:
        """Write a project file.

        Creates or replaces a text file of the project, making missing folders. A `.wander` or `.dialogue`
        file must compile and a JSON file must parse; a scene, a prefab, a material, game.json and
        input.json must also load. Otherwise nothing is written. Undo does not cover files.

        Args:
            path: Where in the project, such as `scripts/util.wander`.
            text: The whole contents.
        """
        return self._forward("file_write", locals())

    def game_settings(
        self,
        *,
        patch: Mapping[str, Any] | None = None,
    ) -> Result:
        """Read or change game.json.

        Gives the project's settings in game.json, after applying `patch` if there is one. The keys are id,
        title, genre, mood, pitch, assets, startScene, window, quality, renderScale, quitOnEscape,
        pauseOnFocusLoss, icon, bundleId, version, copyright, include, exclude, render, mounts, scenes,
        sceneFlow, saves, localization and limits. `limits.entities` is where `spawn` stops.

        Args:
            patch: Keys to set, such as `{"title": "Moth", "window": {"width": 960}}`. Objects merge, and
                null removes a key.
        """
        return self._forward("game_settings", locals())

    def behavior_graph(
        self,
        *,
        entity: int | str | None = None,
        name: str | None = None,
        source: str | None = None,
        palette: bool | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """Show a behavior as a node graph.

        Gives Wander code as a graph for a visual editor: each handler, fn and test is a set of nodes with
        positions, and links between their pins. The graph holds all of the source, comments included. The
        code must parse, but need not compile. To read or change logic, the text is far shorter.

        Args:
            entity: The entity that has the behavior: its id or its name.
            name: The behavior's name on that entity.
            source: Wander code, in place of entity and name.
            palette: Also give `palette`: a blank node of each type, and one for each builtin.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("behavior_graph", locals())

    def behavior_from_graph(
        self,
        graph: Mapping[str, Any],
        *,
        entity: int | str | None = None,
        name: str | None = None,
        allow_errors: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Turn a node graph into a behavior.

        Turns a graph from behavior_graph, edited or not, into formatted Wander `source`, and compiles it.
        With an entity it stores the source and the positions of the nodes. A broken graph fails with
        invalid_graph and the `node` at fault. Nodes that no entry leads to are left out, and listed in
        `loose`.

        Args:
            graph: A graph, in the shape that behavior_graph gives.
            entity: The entity to store it on. Without one, nothing is stored.
            name: The behavior's name on that entity: `Behavior` unless given.
            allow_errors: Store the source even if it does not compile.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("behavior_from_graph", locals())

    def wander_break_set(
        self,
        *,
        script: str | None = None,
        line: int | None = None,
        condition: str | None = None,
        hit_count: str | None = None,
        log: str | None = None,
        entity: int | str | None = None,
        on_error: bool | None = None,
    ) -> Result:
        """Set a breakpoint.

        Makes the game stop before a line of Wander, or at runtime errors, with the world frozen in the
        middle of the tick. Then call sim_control `step`, which returns at the stop. Look with wander_stack
        and wander_eval, and go on with wander_step or wander_continue; wander_break_clear removes it.
        Breakpoints outlast the play, and do not change how it ends.

        Args:
            script: A behavior's name or file, or a module's path. Default: any script.
            line: The line to stop before, from 1. One without code stands for the next that has some.
            condition: A Wander expression, such as `hp <= 0`. Only a hit where it is true counts.
            hit_count: Which hits stop: `5` or `==5`, `>5`, `>=5`, or `%5` for every fifth.
            log: A text to log instead of stopping, with expressions in braces: `hp is {hp}`.
            entity: The id or name of the only entity to stop in.
            on_error: Whether a runtime error stops the game, with the failing frame intact.
        """
        return self._forward("wander_break_set", locals())

    def wander_break_clear(
        self,
        *,
        id: int | None = None,
        script: str | None = None,
        on_error: bool | None = None,
    ) -> Result:
        """Remove breakpoints.

        Removes a breakpoint, those of a script, or the stop at errors. With no argument it removes them
        all. A tick that is held stays held.

        Args:
            id: The breakpoint to remove.
            script: Removes the breakpoints that were set with this `script`.
            on_error: True makes runtime errors no longer stop the game.
        """
        return self._forward("wander_break_clear", locals())

    def wander_break_list(self) -> Result:
        """List breakpoints.

        Gives each breakpoint with its hits in this play. One that is not `verified` has no code to stop at
        in the scene as it is now.
        """
        return self._forward("wander_break_list", locals())

    def wander_eval(
        self,
        expression: str,
        *,
        entity: int | str | None = None,
        frame: int | None = None,
    ) -> Result:
        """Evaluate an expression.

        Gives the value of a Wander expression: while editing, during a play, or at a breakpoint, where it
        sees the frame's locals too. It may call any builtin or fn that only reads, and changes nothing.

        Args:
            expression: Such as `count("enemy")` or `distance(self, target)`.
            entity: The id or name of `self`, whose vars the expression may name. Default: the frame's at a
                stop, else none.
            frame: Which frame of the stack; 0 is the innermost.
        """
        return self._forward("wander_eval", locals())

    def wander_inspect(
        self,
        entity: int | str,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Show states and waits.

        Shows what an entity's scripts are doing in the play: the state of each behavior and for how long,
        the handlers that are waiting, on which line and for how much longer, and the entity's vars.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("wander_inspect", locals())

    def wander_debug_state(
        self,
        *,
        wait_ms: int | None = None,
    ) -> Result:
        """Show the debugger's state.

        Tells whether the debugger holds a tick, where and why, and lists the breakpoints.

        Args:
            wait_ms: On a shared server, how long to wait for the game to stop. From 0 to 600000.
        """
        return self._forward("wander_debug_state", locals())

    def wander_pause(
        self,
        *,
        wait_ms: int | None = None,
    ) -> Result:
        """Stop at the next statement.

        Makes the game stop before the next statement that any behavior runs, as at a breakpoint. Unless the
        game runs in real time, follow with sim_control `step`.

        Args:
            wait_ms: On a shared server, how long to wait for the game to stop. From 0 to 600000.
        """
        return self._forward("wander_pause", locals())

    def wander_continue(
        self,
        *,
        wait_ms: int | None = None,
    ) -> Result:
        """Go on from a stop.

        Finishes the tick that the debugger holds and the rest of the sim_control `step` that it was part
        of, up to the next stop. Gives the debugger's state and what scripts logged.

        Args:
            wait_ms: On a shared server, how long to wait for the game to stop. From 0 to 600000.
        """
        return self._forward("wander_continue", locals())

    def wander_step(
        self,
        *,
        mode: Literal["over", "into", "out"] | None = None,
        wait_ms: int | None = None,
    ) -> Result:
        """Run one line.

        Runs from a stop to the next line of Wander. Past the end of a handler, that is the next statement
        of any behavior, perhaps in a later tick.

        Args:
            mode: `over`, the default, runs calls whole; `into` follows them; `out` finishes this one.
            wait_ms: On a shared server, how long to wait for the game to stop. From 0 to 600000.
        """
        return self._forward("wander_step", locals())

    def wander_stack(
        self,
        *,
        vars: bool | None = None,
    ) -> Result:
        """Show the call stack.

        Gives the calls in progress at a stop, innermost first, with their arguments and locals and the
        entity's vars. A value over 16 KiB is left out; wander_eval gives it whole.

        Args:
            vars: Whether to give the variables of each frame. Default true.
        """
        return self._forward("wander_stack", locals())

    def wander_set_var(
        self,
        name: str,
        value: Any,
        *,
        frame: int | None = None,
    ) -> Result:
        """Change a variable at a stop.

        Gives a local or a var a new value, which the run goes on with.

        Args:
            name: A local of the frame, or a var of its entity.
            value: Any JSON value. Three numbers are a vector, and `{"$entity": 4}` is an entity.
            frame: Which frame of the stack; 0 is the innermost.
        """
        return self._forward("wander_set_var", locals())

    def process_info(
        self,
        *,
        entity: int | str | None = None,
    ) -> Result:
        """Show the game clock and who runs.

        Tells why something does or does not run: the game's pause and time scale, game and real time, and
        the effective settings of the first 100 entities with a `process` component or a `ui_canvas`, each
        with the ancestor that decided its mode. It warns of a game that cannot go on.

        Args:
            entity: The id or name of an entity whose effective settings to give.
        """
        return self._forward("process_info", locals())

    def sim_replay(
        self,
        action: Literal["save", "load"],
        path: str,
        *,
        frame: int | None = None,
    ) -> Result:
        """Save or load a replay.

        `save` writes the play so far to a file: its first scene, every input and live edit, and a digest of
        each tick. `load`, while editing, plays such a file with the project's present scripts and leaves
        that play paused, to look at, rewind, debug or step on; the scene being edited is untouched. It
        stops at the first tick that differs from the recording, and then fails with replay_differs, naming
        the tick and if it can the entity.

        Args:
            action: What to do.
            path: The file in the project, such as `replays/win.replay`.
            frame: Where `load` stops. Default: at the end.
        """
        return self._forward("sim_replay", locals())

    def wander_profile(
        self,
        *,
        ticks: int | None = None,
        top: int | None = None,
        by: Literal["time", "steps"] | None = None,
        scripts: bool | None = None,
        messages: bool | None = None,
        restore: bool | None = None,
    ) -> Result:
        """Profile the game.

        Runs the game for `ticks` and tells what makes it slow: the time of each system of a tick, and the
        steps and time of the costliest handlers and lines. It goes on from a play that is running; else it
        starts one and stops it afterwards. The game goes as it would in a `step`, but breakpoints do not
        stop it.

        Args:
            ticks: How many ticks to run, at 60 a second. From 1 to 36000. Default 120.
            top: How many handlers, and how many lines, to list. From 1 to 1000. Default 10.
            by: What ranks them. Default: time. Steps are the same in every run.
            scripts: Measure handlers and lines. With false only systems are timed, at full speed. Default
                true.
            messages: Add what scripts logged, and their errors. Default true.
            restore: Stop the play afterwards, if this call started it. Default true.
        """
        return self._forward("wander_profile", locals())

    def wander_compile_native(
        self,
        *,
        entity: int | str | None = None,
        force: bool | None = None,
        auto: bool | None = None,
    ) -> Result:
        """Compile behaviors to machine code.

        Makes behaviors run faster, by translating them to C and building that with the machine's compiler.
        Results, errors and hashes are exactly those of the interpreter, so it may be called during a play.
        It lasts until the code changes or the engine ends. Without a C compiler it fails with no_compiler,
        and the interpreter goes on.

        Args:
            entity: The id or name of the entity whose behaviors to compile. Default: all.
            force: Runs the C compiler even when the cache has the result.
            auto: Whether plays compile new and changed code, and that of prefabs, by themselves.
        """
        return self._forward("wander_compile_native", locals())

    def native_template(
        self,
        *,
        name: str | None = None,
        language: Literal["cpp", "c"] | None = None,
        overwrite: bool | None = None,
    ) -> Result:
        """Start a native module.

        Writes `native/NAME.cpp` or `.c`, a working module with two builtins and a system, and
        `native/module.json`. A module adds functions to Wander and runs code of its own in each tick.

        Args:
            name: The module's name, and its file's. Without one it is `gameplay`.
            language: Without one it is C++.
            overwrite: Replace the two files if they exist.
        """
        return self._forward("native_template", locals())

    def native_build(
        self,
        *,
        force: bool | None = None,
        load: bool | None = None,
    ) -> Result:
        """Build the native module.

        Compiles `native/*.c` and `native/*.cpp` into one library in the user's cache, and loads it. Gives
        each error and warning with its file, line and column. A play does the same as it starts, and then
        keeps its module. Fails with native_not_allowed until the user has allowed this project's native
        code, which no tool can do: ask the user.

        Args:
            force: Compile even if nothing in `native/` has changed.
            load: Also load the library, and list what it declares. Default true.
        """
        return self._forward("native_build", locals())

    def native_list(
        self,
        *,
        header: bool | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """Show native code.

        Tells whether the project has native sources and whether the user has allowed them, how the last
        build went, the builtins and systems of the module that is loaded, and how many programs
        wander_compile_native has compiled. Builds nothing.

        Args:
            header: Also show `<skywalker/module.h>`, which is all that a module can call.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("native_list", locals())

    def movie_render(
        self,
        *,
        action: Literal["render", "status", "cancel"] | None = None,
        simulate: bool | None = None,
        replay: str | None = None,
        sequence: Any | None = None,
        camera: Mapping[str, Any] | None = None,
        camera_entity: Any | None = None,
        start: float | None = None,
        end: float | None = None,
        duration: float | None = None,
        fps: int | None = None,
        resolution: Literal["720p", "1080p", "1440p", "4k"] | None = None,
        width: int | None = None,
        height: int | None = None,
        samples: int | None = None,
        shutter: float | None = None,
        shutter_samples: int | None = None,
        shutter_timing: Literal["center", "open", "close"] | None = None,
        quality: Literal["full", "balanced", "fast"] | None = None,
        clay: bool | None = None,
        debug_view: str | None = None,
        output: str | None = None,
        outputs: Sequence[Any] | None = None,
        codec: Literal["h264", "hevc", "prores", "prores4444", "png"] | None = None,
        bitrate_mbps: float | None = None,
        name: str | None = None,
        resume: bool | None = None,
        background: bool | None = None,
        warmup: int | None = None,
    ) -> Result:
        """Render a movie.

        Renders PNG frames, or a video if ffmpeg is installed: of the scene as it stands, of the game as it
        plays (simulate), of a sequence or of a replay. The camera is the scene's, or follows keys, or
        makes shots such as an orbit around an entity. It works on a copy, so the scene and a running play
        stay as they are, and it has no sound. Without a GPU a large frame takes seconds: try a small width
        first, and for a long movie use background and then the action status.

        Args:
            action: Default: render. The others are about the latest movie.
            simulate: Film the game from its start, without input. Otherwise the scene stands still.
            replay: Film this file of sim_replay instead.
            sequence: Film this cutscene: a path, or its entity. Scripts and physics run only with simulate.
            camera: A camera of the movie's own, which has keys or shots.
            camera_entity: Look through this entity. Default: the primary camera, else the editor's.
            start: Seconds. From 0 to 86400.
            end: Default: where the replay, the sequence or else the camera ends, or after 5 seconds. From 0
                to 86400.
            duration: Seconds, in place of end. From 0 to 86400.
            fps: Frames a second. From 1 to 120. Default 24.
            resolution: Default: 1080p.
            width: Pixels, in place of resolution. One side alone makes the other 16:9. From 2 to 16384.
            height: Pixels. From 2 to 16384.
            samples: Anti-aliasing samples for each pixel of a frame. From 1 to 256. Default 8.
            shutter: Motion blur: the part of a frame's time that it gathers. Default: the camera's
                motionBlur. From 0 to 1.
            shutter_samples: Pictures in a blurred frame. Default: 8. From 0 to 256.
            shutter_timing: What the shutter does at the frame's own time. Default: center.
            quality: Default: full.
            clay: Draw every surface plain and grey.
            debug_view: As for viewport_capture.
            output: A folder, name_####.png, an .mp4 or a .mov. Default: renders/NAME/frame_####.png.
            outputs: More of them, each a path or {path, codec, bitrate_mbps}.
            codec: Default: h264 for .mp4, prores for .mov.
            bitrate_mbps: Of h264 and hevc. Default: as much as an even quality takes. From 0 to 2000.
            name: Default: the scene's.
            resume: Keep the PNG frames that are there already, and draw only the others.
            background: Answer at once, and go on rendering between other calls.
            warmup: No effect: a first frame needs none before it.
        """
        return self._forward("movie_render", locals())

    def engine_info(
        self,
        *,
        text_offset: int | None = None,
    ) -> Result:
        """Describe the engine.

        Gives the engine's version, project folder and play state, the names of its components, built-in
        meshes and tools, and its conventions for units, axes and colors.

        Args:
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("engine_info", locals())

    def component_schema(
        self,
        *,
        component: str | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """List the fields of components.

        Gives each field of a component, or of the environment, with its type, default, range and meaning.
        These are what entity_create, entity_update and environment_update take.

        Args:
            component: One component, such as `mesh` or `light`, or `environment` or `material`. Default:
                all.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("component_schema", locals())

    def tool_help(
        self,
        *,
        query: str | None = None,
        text_offset: int | None = None,
    ) -> Result:
        """Find a tool and its arguments.

        Searches all of the engine's tools, including those that your tool list does not show; tool_call
        runs those. Given a tool's name, it gives that tool's description and arguments. Given `builtins`,
        it lists the functions that Wander scripts can call.

        Args:
            query: A tool's name, words to search for, or `builtins`. Leave it out to list every tool.
            text_offset: Where to read on, when the text of an earlier result was cut.
        """
        return self._forward("tool_help", locals())

    def physics_add(
        self,
        preset: Literal["prop", "static_level", "kinematic_platform", "player_character", "npc_character", "trigger_zone", "debris", "projectile", "remove"],
        *,
        entity: int | str | None = None,
        entities: Sequence[int | str] | None = None,
        overrides: Mapping[str, Any] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Add physics.

        Gives entities the components for a role, shaped like their meshes. prop: falls and can be pushed.
        static_level: solid and fixed, with all the meshes below it. kinematic_platform: moved by a script,
        carries and pushes. player_character: a capsule for walk() and jump(). npc_character: the same with
        a nav_agent. trigger_zone: fires trigger_enter and blocks nothing. debris: light, and passes
        through characters. projectile: fast, and never tunnels. remove: takes physics away. A preset
        replaces the one before it.

        Args:
            preset: Its role.
            entity: The entity to set up.
            entities: Or several.
            overrides: Fields to set afterwards, by component: {"body": {"mass": 20}}.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("physics_add", locals())

    def physics_query(
        self,
        type: Literal["raycast", "raycast_all", "shapecast", "overlap"],
        origin: Sequence[float],
        *,
        direction: Sequence[float] | None = None,
        max_distance: float | None = None,
        shape: Literal["sphere", "box", "capsule"] | None = None,
        radius: float | None = None,
        height: float | None = None,
        half_extents: Sequence[float] | None = None,
        rotation: Sequence[float] | None = None,
        exclude: Sequence[int | str] | None = None,
        include_triggers: bool | None = None,
        layers: Sequence[str] | None = None,
    ) -> Result:
        """Query colliders.

        Asks about colliders and characters, while editing or playing: what a ray hits first or in all, what
        a moving shape would hit, or what a shape overlaps. Use overlap to see whether a spot is free.

        Args:
            type: The first hit of a ray, all its hits, the first hit of a shape, or all that a shape
                overlaps.
            origin: Where the ray starts, or the shape's center.
            direction: Of a cast. Default: straight down.
            max_distance: How far a cast goes. From 0 to 1e+06. Default 100.
            shape: For shapecast and overlap. Default: sphere.
            radius: Of a sphere or a capsule. From 0 to 1e+06. Default 0.5.
            height: Of a whole capsule, along its y axis. From 0 to 1e+06. Default 1.8.
            half_extents: Half the sides of a box. Default: 0.5 each.
            rotation: Of a box or a capsule: [pitch, yaw, roll] in degrees.
            exclude: Entities to pass through, with their descendants.
            include_triggers: Find triggers too.
            layers: Find only what is on these layers. physics_settings lists them.
        """
        return self._forward("physics_query", locals())

    def physics_settle(
        self,
        *,
        entity: int | str | None = None,
        entities: Sequence[int | str] | None = None,
        seconds: float | None = None,
        freeze_others: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Let things settle.

        Lets entities fall until they rest on the scene's colliders, and keeps only where they end up, as
        one edit. They need a mesh or a collider, but no body. No script runs. Only while editing.

        Args:
            entity: The entity to drop. Default: every dynamic body.
            entities: Or several.
            seconds: The longest that it simulates. From 0.1 to 30. Default 4.
            freeze_others: Hold the other bodies still; else they move too, and stay where they end up.
                Default true.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("physics_settle", locals())

    def physics_settings(
        self,
        *,
        if_revision: int | None = None,
        gravity: Sequence[float] | None = None,
        substeps: int | None = None,
        ignorePairs: str | None = None,
        allowSleep: bool | None = None,
        enabled: bool | None = None,
    ) -> Result:
        """Physics settings.

        Gives the scene's gravity, substeps and the layers that pass through each other, and changes those
        that are given. They live in a physics_world component; the first change makes an entity for it.

        Args:
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
            gravity: In meters a second, each second.
            substeps: Steps to a tick. More make tall stacks and long chains firmer. From 1 to 8.
            ignorePairs: The pairs of layers that pass through each other.
            allowSleep: Whether bodies at rest stop being simulated.
            enabled: If false, physics stands still.
        """
        return self._forward("physics_settings", locals())

    def nav_build(
        self,
        *,
        agent_radius: float | None = None,
        agent_height: float | None = None,
        max_climb: float | None = None,
        max_slope: float | None = None,
        cell_size: float | None = None,
        cell_height: float | None = None,
        tile_size: int | None = None,
        geometry: Literal["both", "colliders", "meshes"] | None = None,
        save: bool | None = None,
        path: str | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Bake the navmesh.

        Finds where agents can walk, from the static colliders and meshes, and saves that so that a play
        starts at once. The settings go into the scene's `navmesh` component, on a new entity if there is
        none; those left out stay as they are. Paths and agents work without this call, and follow later
        changes of the scene by themselves.

        Args:
            agent_radius: How far paths keep from walls. From 0 to 20. Default 0.4.
            agent_height: The head room that they need. From 0.1 to 50. Default 1.8.
            max_climb: The highest step. From 0 to 20. Default 0.4.
            max_slope: The steepest ground, in degrees. From 0 to 89. Default 45.
            cell_size: The width of a sample. From 0.01 to 5. Default 0.2.
            cell_height: Its height. From 0.01 to 5. Default 0.1.
            tile_size: Cells along a tile. From 16 to 256. Default 64.
            geometry: What is baked; at first both.
            save: Write the bake to a file, and name that in `data`. Default true.
            path: A .navmesh file; by default the earlier one, or one beside the scene's.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("nav_build", locals())

    def nav_path(
        self,
        from_: Any,
        to: Any,
    ) -> Result:
        """Find a path.

        The way that an agent would walk in the scene as it is now. When there is none, the path is partial
        and ends as near as it gets. It bakes what it needs, and changes nothing.

        Args:
            from_: A point in the world as [x, y, z], or an entity's id or name.
            to: A point in the world as [x, y, z], or an entity's id or name.
        """
        return self._forward("nav_path", locals())

    def nav_debug(
        self,
        *,
        from_: Any | None = None,
        to: Any | None = None,
        size: int | None = None,
        include_image: bool | None = None,
        save_path: str | None = None,
    ) -> Result:
        """Show the navmesh.

        Draws where agents can walk, from above, with -Z at the top and higher ground lighter. Agents are
        white rings with their paths in green. A path between from and to is yellow, or red when it does
        not get there.

        Args:
            from_: A point in the world as [x, y, z], or an entity's id or name.
            to: A point in the world as [x, y, z], or an entity's id or name.
            size: Pixels along the longer side. From 64 to 4096. Default 512.
            include_image: Send the picture along with the text. Default true.
            save_path: Also write it to this .png file in the project.
        """
        return self._forward("nav_debug", locals())

    def animation_list(
        self,
        *,
        entity: int | str | None = None,
        model: str | None = None,
        bones: bool | None = None,
    ) -> Result:
        """List clips.

        Lists the clips that an entity or a model can play, with their length and the speed at which they
        travel. For an animator it also gives the current state and parameters. With neither, it lists the
        project's .anim files.

        Args:
            entity: An entity with an animator or a mesh with bones, or an ancestor of one.
            model: A .glb, .gltf or .anim file.
            bones: List the bones too.
        """
        return self._forward("animation_list", locals())

    def animator_setup(
        self,
        entity: int | str,
        *,
        preset: Literal["locomotion", "clips", "directional"] | None = None,
        clips: Any | None = None,
        controller: Mapping[str, Any] | None = None,
        path: str | None = None,
        library: str | None = None,
        root_motion: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Set up an animator.

        Writes a controller from an entity's clips, and gives the entity an animator that uses it.
        `locomotion` blends idle, walk and run by how fast the entity moves, and jumps when its character
        does, all without a script. `directional` also blends backward and sideways clips. `clips` makes a
        state of each clip. Every clip outside the blend gets a trigger. The result's `drive` is the Wander
        that sets each parameter.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            preset: The kind of controller; by default locomotion.
            clips: Where names do not tell, roles to clips: idle, walk, run, sprint, back, left, right,
                runBack, runLeft, runRight, jump, fall. Or a list of the only clips to use.
            controller: A whole .animctl.json document, in place of a preset.
            path: The file to write; by default animations/NAME.animctl.json.
            library: A .anim file or a model to take clips from.
            root_motion: The clips move the entity, and a script sets the speed. Otherwise they play in
                place.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("animator_setup", locals())

    def animator_check(
        self,
        *,
        path: str | None = None,
        source: str | None = None,
        entity: int | str | None = None,
    ) -> Result:
        """Check a controller.

        Reads an .animctl.json file or text, and gives its first fault with the line and a hint. With an
        entity, it also checks that the clips and the bones of masks exist.

        Args:
            path: The file.
            source: Its text, in place of a file.
            entity: Who is to play it.
        """
        return self._forward("animator_check", locals())

    def animator_set(
        self,
        entity: int | str,
        *,
        params: Mapping[str, Any] | None = None,
        trigger: Any | None = None,
        play: str | None = None,
        fade: float | None = None,
        loop: bool | None = None,
        layer: int | None = None,
        time: float | None = None,
        preview_time: float | None = None,
        preview: Literal["rest", "pose", "play"] | None = None,
        look_at: str | None = None,
        clear_preview: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Direct an animator.

        Sets parameters, fires triggers, or plays a state or a clip, and answers with the animator's state.
        In a play it acts at once, and rewinds and replays repeat it. While editing it sets a preview for
        pictures, which is not saved. `time`, `preview` and `look_at` edit the component.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            params: Parameters to numbers or bools.
            trigger: A trigger, or a list of them.
            play: A state, or else a clip.
            fade: Seconds to fade to it. From 0 to 600. Default 0.2.
            loop: Whether it repeats; by default as the state says.
            layer: The controller's layer to play it in. From 0 to 15.
            time: In a play, the seconds that `play` starts at. While editing, the component's `time`. From
                0 to 600.
            preview_time: The moment to show while editing, without changing the scene. From 0 to 600.
            preview: The component's `preview`.
            look_at: The entity for the head to follow, or "\" for none.
            clear_preview: First forget what earlier calls have previewed.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("animator_set", locals())

    def animation_preview(
        self,
        entity: int | str,
        *,
        clip: str | None = None,
        params: Mapping[str, Any] | None = None,
        layer: int | None = None,
        frames: int | None = None,
        size: int | None = None,
        yaw: float | None = None,
        include_image: bool | None = None,
        save_path: str | None = None,
    ) -> Result:
        """Picture a clip.

        Draws evenly spaced moments of a clip or a state side by side, in place, with the entity's IK and
        attachments and without other meshes. It changes nothing.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            clip: A state or a clip; by default what the animator starts with.
            params: Parameters to numbers or bools, for a blend.
            layer: The controller's layer to play it in. From 0 to 15.
            frames: How many moments. From 1 to 32. Default 6.
            size: The height of each, in pixels. From 32 to 1024. Default 224.
            yaw: Degrees around the figure, from its front. From -360 to 360. Default 60.
            include_image: Send the picture along with the text. Default true.
            save_path: Also write it to this .png file in the project.
        """
        return self._forward("animation_preview", locals())

    def animation_retarget(
        self,
        entity: int | str,
        from_: str,
        *,
        method: Literal["auto", "pose", "name"] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Borrow another rig's clips.

        Lets an animator play the clips of another model by their names, and tells which bones follow which.
        It sets `retargetFrom`, and writes no file.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            from_: A .anim file or a model.
            method: The component's `retarget`.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("animation_retarget", locals())

    def bone_attach(
        self,
        entity: int | str,
        bone: str,
        *,
        character: int | str | None = None,
        offset: Sequence[float] | None = None,
        rotation: Sequence[float] | None = None,
        follow_scale: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Hold an entity on a bone.

        Gives an entity, such as a sword or a hat, an `attach` component, and puts it on the bone.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            bone: Its name, or a part of the body such as `rightHand`.
            character: Whose bone it is; by default the nearest ancestor with an animator.
            offset: Meters along the bone's axes.
            rotation: Degrees, relative to the bone.
            follow_scale: Take the bone's scale in place of its own.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("bone_attach", locals())

    def bone_ik(
        self,
        entity: int | str,
        bone: str,
        *,
        target: int | str | None = None,
        position: Sequence[float] | None = None,
        weight: float | None = None,
        pole: Sequence[float] | None = None,
        match_rotation: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Make a limb reach.

        Bends the two bones above a bone so that it reaches a goal, which gets an `ik` component. Without a
        `target`, a new entity is the goal. The result's `gap` is how far the bone stays from it.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            bone: Its name, or a part of the body such as `rightHand`.
            target: The goal.
            position: Where a new goal is in the world; by default at the bone.
            weight: How much of the way it goes. From 0 to 1. Default 1.
            pole: Which way the elbow or knee points, in the character's space.
            match_rotation: The bone takes the goal's rotation too.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("bone_ik", locals())

    def character_ik(
        self,
        entity: int | str,
        *,
        if_revision: int | None = None,
        leftHand: int | str | None = None,
        rightHand: int | str | None = None,
        leftHandWeight: float | None = None,
        rightHandWeight: float | None = None,
        feet: bool | None = None,
        feetWeight: float | None = None,
        stepHeight: float | None = None,
        turnSpeed: float | None = None,
    ) -> Result:
        """Place hands and feet.

        Sets the `characterIk` of an animator: what its hands reach for, and whether its feet follow the
        ground. It fails when the skeleton has no such bones.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
            leftHand: What the left hand reaches for.
            rightHand: What the right hand reaches for.
            leftHandWeight: How much of the way the left hand goes. From 0 to 1.
            rightHandWeight: How much of the way the right hand goes. From 0 to 1.
            feet: In a play, sets the feet on the colliders under them.
            feetWeight: How much of the way they go. From 0 to 1.
            stepHeight: The most meters that a foot is raised or lowered. From 0 to 10.
            turnSpeed: Degrees a second, for turn_in_place. From 1 to 100000.
        """
        return self._forward("character_ik", locals())

    def character_inspect(
        self,
        entity: int | str,
    ) -> Result:
        """Inspect a pose.

        Gives an animator's state, the parts of a body that its bones were recognized as, and where each
        bone is in the world, after IK.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
        """
        return self._forward("character_inspect", locals())

    def sequence_create(
        self,
        path: str,
        *,
        name: str | None = None,
        entity: str | None = None,
        duration: float | None = None,
        tracks: Sequence[Mapping[str, Any]] | None = None,
        play_on_start: bool | None = None,
        loop: bool | None = None,
        overwrite: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Create a sequence.

        Writes a cutscene's file and gives an entity a sequencer that plays it. Fill it with sequence_key
        and sequence_camera_shot, or give whole tracks: {type: property/camera/event/animation/shot,
        entity, property, camera, keys: [{t, ...}]}.

        Args:
            path: Ends in .sequence.json.
            name: Default: the file's.
            entity: Who plays it; it is made if there is none. Default: a new one with that name.
            duration: Seconds; 0 for until the last key. From 0 to 86400.
            tracks: As the file has them.
            play_on_start: Whether it starts with the game. Default true.
            loop: Whether it starts again at its end.
            overwrite: Replace a file that exists.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("sequence_create", locals())

    def sequence_key(
        self,
        sequence: Any,
        *,
        keys: Sequence[Mapping[str, Any]] | None = None,
        camera_cuts: Sequence[Mapping[str, Any]] | None = None,
        events: Sequence[Mapping[str, Any]] | None = None,
        animations: Sequence[Mapping[str, Any]] | None = None,
        remove: Sequence[Mapping[str, Any]] | None = None,
        replace: bool | None = None,
        duration: float | None = None,
    ) -> Result:
        """Key a sequence.

        Adds keys to a sequence's file, or removes them: values of properties, camera cuts, events and
        animations. Tracks are made as needed, and a key takes the place of one at the same time.

        Args:
            sequence: The path of a .sequence.json, or an entity that has a sequencer.
            keys: Values of properties.
            camera_cuts: Cuts.
            events: Events for scripts.
            animations: Clips and states to start.
            remove: Tracks or keys to take out first, by all that is given.
            replace: Empty the tracks that get keys first.
            duration: Seconds; 0 for until the last key. From 0 to 86400.
        """
        return self._forward("sequence_key", locals())

    def sequence_camera_shot(
        self,
        sequence: Any,
        camera: int | str,
        shots: Sequence[Mapping[str, Any]],
        *,
        cut: bool | None = None,
    ) -> Result:
        """Add camera shots.

        Adds moves such as an orbit, a dolly or a crane to a sequence's file, for one camera. They follow
        the sequence's last shot unless they have a time.

        Args:
            sequence: The path of a .sequence.json, or an entity that has a sequencer.
            camera: The camera to move.
            shots: Moves, each after the one before unless it has a t.
            cut: Also cut to the camera when the first begins. Default true.
        """
        return self._forward("sequence_camera_shot", locals())

    def sequence_get(
        self,
        sequence: Any,
        *,
        time: float | None = None,
    ) -> Result:
        """Show a sequence.

        Lists a sequence's tracks and warns of what the scene lacks for them. With a time it gives the
        values and the camera then, and in a play it tells how far the sequence has come.

        Args:
            sequence: The path of a .sequence.json, or an entity that has a sequencer.
            time: Seconds. From 0 to 86400.
        """
        return self._forward("sequence_get", locals())

    def sequence_scrub(
        self,
        sequence: Any,
        *,
        time: float | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Preview a sequence.

        While editing, makes pictures show the scene as a sequence has it at a time; viewport_capture with
        the view 'scene' looks through its camera. Only the sequencer's `preview` and `time` change.

        Args:
            sequence: The path of a .sequence.json, or an entity that has a sequencer.
            time: Seconds. Without it the preview ends. From 0 to 3600.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("sequence_scrub", locals())

    def sequence_play(
        self,
        sequence: Any,
        *,
        action: Literal["play", "stop"] | None = None,
        from_: float | None = None,
    ) -> Result:
        """Play a sequence.

        Starts a sequence in the game, and the game if need be, or stops it where it is. Step the game to
        let it run.

        Args:
            sequence: The path of a .sequence.json, or an entity that has a sequencer.
            action: Default: play.
            from_: Seconds into it. From 0 to 86400.
        """
        return self._forward("sequence_play", locals())

    def tilemap_from_ascii(
        self,
        ascii: str,
        *,
        legend: Mapping[str, Any] | None = None,
        entity: int | str | None = None,
        name: str | None = None,
        position: Sequence[float] | None = None,
        layer: str | None = None,
        solid: Literal["none", "all", "tiles"] | None = None,
        at: Sequence[int] | None = None,
        tilemap: Mapping[str, Any] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Draw a tilemap.

        Makes a 2D tilemap, or one layer of it, from a picture in text. The map grows to fit, and terrains
        fit their neighbors. Without a tileset each id gets a flat color. Example: {"ascii": "#..#\\n####",
        "legend": {"#": 3}, "solid": "all", "tilemap": {"tileset": "art/tiles.png"}}

        Args:
            ascii: A line for each row from the top, and a character for each cell.
            legend: Characters to ids, or to names of terrains or tiles; null leaves a cell as it is. Unless
                it says otherwise, a dot and a space are empty, a digit is that id, and # is 1.
            entity: The entity to draw on, by id or name. Without it a new one is made.
            name: Of a new entity; `Tilemap` unless given.
            position: Where to put the map's top left corner.
            layer: Its name; a new one goes on top. The first unless given.
            solid: Which of the layer's tiles are solid; `tiles` goes by solidTiles and the tileset.
            at: The cell [x, y] to stamp it at, keeping the rest of the layer.
            tilemap: Fields of the component to set first, such as tileset, cellSize or autotile.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("tilemap_from_ascii", locals())

    def tilemap_paint(
        self,
        entity: int | str,
        tile: Any,
        *,
        layer: str | None = None,
        cells: Sequence[Any] | None = None,
        rect: Sequence[int] | None = None,
        flood: Sequence[int] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Paint tiles.

        Puts a tile or a terrain in some cells of a tilemap, in a rectangle, or in a flooded region. Cells
        count from [0, 0] at the top left, with y running down. Example: {"entity": "Level", "tile":
        "grass", "rect": [0, 8, 20, 2]}

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            tile: An id, 0 to erase, or the name of a terrain or a tile.
            layer: Its name or index. The first unless given.
            cells: Cells, each as {x, y} or [x, y].
            rect: [x, y, width, height] to fill.
            flood: The cell [x, y], and all of the same tile or terrain that is joined to it.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("tilemap_paint", locals())

    def tilemap_inspect(
        self,
        entity: int | str,
        *,
        layer: str | None = None,
        rect: Sequence[int] | None = None,
        exact: bool | None = None,
    ) -> Result:
        """Read a tilemap.

        Shows a tilemap's layers and its solid cells as pictures in text, with a legend that
        tilemap_from_ascii takes back, and tells where its cells are in the world. During a play it shows
        what set_tile has done.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            layer: Its name or index. All of them unless given.
            rect: [x, y, width, height] to show, at most 256 each way. The top left 64 by 32 unless given.
            exact: Gives each tile of a terrain its own character.
        """
        return self._forward("tilemap_inspect", locals())

    def fx_create(
        self,
        effect: Literal["fire", "smoke", "steam", "sparks", "embers", "rain", "snow", "dust", "mist", "fireflies", "magic", "fountain", "campfire", "explosion", "ocean"],
        *,
        name: str | None = None,
        position: Sequence[float] | None = None,
        parent: int | str | None = None,
        overrides: Mapping[str, Any] | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Create an effect.

        Adds a ready-made particle effect. A campfire and an explosion have children for their smoke and
        sparks. An explosion goes off once, when the play starts or it is spawned, and again on fx_burst.
        Rain and snow fall from the entity to a floor at y = 0. An ocean is a mesh of water. Pictures show
        an effect even while editing.

        Args:
            effect: Which one.
            name: The entity's name; by default the effect's.
            position: In the parent's space. By default weather is overhead, and the rest at the origin.
            parent: The entity to put it under.
            overrides: Fields to change in its `particles`, or an ocean's `mesh`. Its children keep theirs.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("fx_create", locals())

    def fx_burst(
        self,
        entity: int | str,
        *,
        count: int | None = None,
    ) -> Result:
        """Fire a burst of particles.

        Makes the emitters of an entity and its descendants let out many particles at once, with the next
        tick. It is input, so a rewind and a replay repeat it.

        Args:
            entity: The entity's id, as `12` or `#12`, or its name.
            count: Particles from each emitter; by default its `burst`, or else 50. From 0 to 20000.
        """
        return self._forward("fx_burst", locals())

    def ui_create(
        self,
        *,
        root: Mapping[str, Any] | None = None,
        elements: Sequence[Mapping[str, Any]] | None = None,
        template: Literal["main_menu", "hud", "pause_menu", "settings", "inventory", "document", "dialogue"] | None = None,
        parent: int | str | None = None,
        canvas: Mapping[str, Any] | None = None,
        width: int | None = None,
        height: int | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Build a menu or a HUD.

        Makes UI elements from a tree of nodes, or from a template, and gives where each one lies. They go
        on the canvas with that name, which is made if there is none, or under `parent`. Lengths are pixels
        of a 1920 by 1080 screen. A node is like {"type": "panel", "style": "card", "anchor": "center",
        "layout": "column", "gap": 12, "children": [{"type": "button", "text": "Play"}]}. It takes name,
        css, tags, vars, components, any field of the `ui` component, and any style property such as
        background, color, fontSize or radius. Without a size, a node that has text or a layout fits its
        content. A panel is bare unless it has a background or a class. Classes: card, hud, well, backdrop,
        primary, ghost, danger, title, heading, subtitle, muted, small, large, accent. A script hears a
        widget with `on ui "NAME"`.

        Args:
            root: A node. Its `type` is panel, image, text, button, toggle, slider, progress, scroll, input
                or spacer. A button is named after its text unless it has a name.
            elements: Several nodes, side by side.
            template: A finished screen to start from. It has no script.
            parent: The id or name of the canvas or element to add to.
            canvas: The canvas's `name`, which is UI by default, and any fields of ui_canvas, such as
                `theme`: dark, light, parchment, glass or pixel.
            width: Of the viewport. Default: the game's, which is 1920 at first. From 1 to 16384.
            height: Of the viewport. Default: the game's, which is 1080 at first. From 1 to 16384.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("ui_create", locals())

    def ui_inspect(
        self,
        *,
        canvas: int | str | None = None,
        element: int | str | None = None,
        width: int | None = None,
        height: int | None = None,
    ) -> Result:
        """See how the UI is laid out.

        Lists the canvases and their elements, each with its rectangle [x, y, width, height] in pixels of
        the viewport, and warns of faults in styles, images and fonts. With an element it gives that part
        alone, and the style that it ends up with.

        Args:
            canvas: The id or name of the only canvas to list.
            element: The id or name of the only element to list, with its descendants and its style.
            width: Of the viewport. Default: the game's, which is 1920 at first. From 1 to 16384.
            height: Of the viewport. Default: the game's, which is 1080 at first. From 1 to 16384.
        """
        return self._forward("ui_inspect", locals())

    def ui_interact(
        self,
        *,
        element: int | str | None = None,
        at: Sequence[float] | None = None,
        action: Literal["click", "set_value", "type", "scroll", "focus"] | None = None,
        value: float | None = None,
        text: str | None = None,
        append: bool | None = None,
        width: int | None = None,
        height: int | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Work a widget.

        Clicks, sets, types into, scrolls or focuses an element, as a player would. Name it, or give a pixel
        in `at`. Its value changes at once, and its events arrive in the next tick, so follow with
        sim_control `step`. While editing they are only listed. One that is hidden or disabled is
        not_interactable.

        Args:
            element: The element's id or name.
            at: In its place, a pixel of the viewport: [x, y]. From -1e+06 to 1e+06.
            action: What to do. Default `click`.
            value: For `set_value`, the value. For `scroll`, the pixels to go down or right.
            text: For `type`: what the input is to hold. It is then submitted, as by Enter.
            append: Add the text to what is there.
            width: Of the viewport. Default: the game's, which is 1920 at first. From 1 to 16384.
            height: Of the viewport. Default: the game's, which is 1080 at first. From 1 to 16384.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("ui_interact", locals())

    def dialogue_check(
        self,
        *,
        path: str | None = None,
        source: str | None = None,
        entity: int | str | None = None,
        start: str | None = None,
    ) -> Result:
        """Check a dialogue.

        Reads a branching conversation and lists its errors and warnings, each with its line. A node is
        `title: Name`, `---`, a body and `===`, each on its own line. A body has lines such as `Cook: You
        have {$fish} fish. #portrait:cook`, options such as `-> Sell one <<if $fish > 0>>` with their own
        bodies indented under them, and commands: <<declare $fish = 0>>, <<set $fish -= 1>>, <<if e>>,
        <<elseif e>>, <<else>>, <<endif>>, <<jump Name>>, <<wait 1>>, <<stop>>. Any other command, such as
        <<pay 2>>, fires `on dialogue "pay"` in scripts. A `$var` is a var of the entity that has the
        dialogue component.

        Args:
            path: A `.dialogue` file of the project.
            source: The text itself.
            entity: An entity with a dialogue component.
            start: The node that talks begin at. By default the entity's startNode, or `Start`.
        """
        return self._forward("dialogue_check", locals())

    def dialogue_preview(
        self,
        *,
        path: str | None = None,
        source: str | None = None,
        entity: int | str | None = None,
        start: str | None = None,
        choices: Sequence[Any] | None = None,
        vars: Mapping[str, Any] | None = None,
        max_steps: int | None = None,
        seed: int | None = None,
    ) -> Result:
        """Read through a dialogue.

        Runs a conversation without a play, picks the given options, and gives the transcript and the vars
        at its end. Changes nothing. `stopped` says why it went no further: end, choices (which are then in
        `pendingChoices`), max_steps or error. With an entity it begins with a copy of that entity's vars.

        Args:
            path: A `.dialogue` file of the project.
            source: The text itself.
            entity: An entity with a dialogue component.
            start: The node that talks begin at. By default the entity's startNode, or `Start`.
            choices: The options to pick, in order: each an index from 0 among those shown, or a part of its
                text.
            vars: Vars to begin with, such as `{"gold": 5}`.
            max_steps: The most lines, choices and waits. From 1 to 100000. Default 500.
            seed: What random numbers start from; by default the scene's seed.
        """
        return self._forward("dialogue_preview", locals())

    def dialogue_control(
        self,
        action: Literal["start", "advance", "choose", "stop", "state"],
        *,
        entity: int | str | None = None,
        node: str | None = None,
        choice: int | None = None,
    ) -> Result:
        """Start or answer a talk.

        Works a conversation in a play, at once, and gives what it shows then. `advance` completes the line
        that is being typed, or else goes on to the next. Scripts hear of it with the next tick, and a
        rewind and a replay repeat it.

        Args:
            action: What to do; `state` only looks.
            entity: Whose dialogue. By default the talk that is going on; for `start`, the scene's first.
            node: For `start`: where to begin, instead of the startNode.
            choice: For `choose`: one of the options on offer, from 0.
        """
        return self._forward("dialogue_control", locals())

    def audio_generate(
        self,
        *,
        preset: Literal["coin", "jump", "hit", "explosion", "laser", "powerup", "click", "blip", "step", "whoosh", "win", "lose", "wind", "rain", "fire", "hum"] | None = None,
        params: Mapping[str, Any] | None = None,
        music: Mapping[str, Any] | None = None,
        path: str | None = None,
        seed: int | None = None,
        variations: int | None = None,
        pitch: float | None = None,
        volume: float | None = None,
        entity: int | str | None = None,
        description: str | None = None,
        tags: Sequence[str] | None = None,
        list: bool | None = None,
        if_revision: int | None = None,
    ) -> Result:
        """Make a sound.

        Synthesizes a sound effect, a looping ambience or a loop of music, and writes it as a WAV file. The
        same arguments give the same file.

        Args:
            preset: A ready-made sound. Wind, rain, fire and hum loop.
            params: A sound of your own, or changes to the preset.
            music: A loop of music in place of those.
            path: The .wav file to write; by default audio/NAME.wav, which must not exist yet.
            seed: Another number gives other noise, and another melody. Default 1.
            variations: More than one gives NAME_1.wav and so on, each a little different. From 1 to 16.
                Default 1.
            pitch: Multiplies its frequency. From 0.1 to 10. Default 1.
            volume: With 1 its peak is 0.7 of the most. From 0 to 4. Default 1.
            entity: Gives this entity an `audio` with the first file.
            description: For the .meta file.
            tags: For the .meta file.
            list: Only names the presets.
            if_revision: Fail with stale_revision unless the scene is still at this `revision`. Makes a
                retry safe.
        """
        return self._forward("audio_generate", locals())

    def audio_play(
        self,
        *,
        clip: str | None = None,
        entity: int | str | None = None,
        volume: float | None = None,
        bus: Literal["master", "music", "sfx", "ambience", "voice", "ui"] | None = None,
        stop: bool | None = None,
    ) -> Result:
        """Play a sound.

        Plays a clip, or an entity's `audio`: at once while editing, and with the game during a play. It
        also shows that a file can be played, even where there is no sound device.

        Args:
            clip: A sound file of the project.
            entity: Or the entity whose `audio` to play.
            volume: Multiplies it. In a play, an entity keeps its own. From 0 to 4. Default 1.
            bus: By default sfx, or the entity's.
            stop: End the entity's sound, or without one all sounds.
        """
        return self._forward("audio_play", locals())

    def audio_mix(
        self,
        *,
        buses: Mapping[str, Any] | None = None,
        musicFade: float | None = None,
        reset: bool | None = None,
    ) -> Result:
        """Read or change the mix.

        Gives the volumes of the buses in audio.json, after changing those that are named, and the state of
        the sound device. Undo does not cover files.

        Args:
            buses: For any of master, music, sfx, ambience, voice and ui: a volume from 0 to 4, or {volume,
                mute}.
            musicFade: The seconds that `music` fades for, unless a script says. From 0 to 600.
            reset: Start from the defaults.
        """
        return self._forward("audio_mix", locals())

    def audio_info(
        self,
        *,
        clip: str | None = None,
    ) -> Result:
        """See what sounds.

        Lists what is sounding in the play, and how far each has come, so a game's sound can be checked
        without hearing it. With a clip it gives that file's length and levels.

        Args:
            clip: A sound file of the project.
        """
        return self._forward("audio_info", locals())

    def scene_flow_info(self) -> Result:
        """Show the scene flow.

        Tells which scene the game is in, how far a change of scene and its transition have come, which
        additive scenes are loaded, which entities a change would carry (persistent), and the project's
        scenes, aliases and sceneFlow settings. It works while editing too.
        """
        return self._forward("scene_flow_info", locals())

    def scene_change(
        self,
        scene: str,
        *,
        transition: Any | None = None,
        duration: float | None = None,
        color: Any | None = None,
        keep: Sequence[str] | None = None,
        spawn_at: str | None = None,
        loading: str | None = None,
        immediate: bool | None = None,
    ) -> Result:
        """Change the game's scene.

        Takes a running game to another scene, as change_scene does in a script. Entities with `carry` come
        along and their scripts go on; the others are replaced. Unless it is immediate, step the game to
        let it happen. Stop brings back the first scene. It answers as scene_flow_info does.

        Args:
            scene: An alias of game.json's `scenes`, a path, or a name in scenes/.
            transition: none, fade, crossfade, or {kind, duration, color}. Default: game.json's
                sceneFlow.transition, else none.
            duration: Seconds: of a fade each way. Default: as game.json has it, else 0.5. From 0 to 600.
            color: What a fade goes through. Default: black.
            keep: Names of entities to carry along this once.
            spawn_at: An entity of the new scene, to which the carried player moves.
            loading: A scene to show meanwhile. Default: game.json's sceneFlow.loadingScene.
            immediate: Change at once, without a transition, a loading scene or scene_unloading.
        """
        return self._forward("scene_change", locals())

    def scene_additive_load(
        self,
        scene: str,
        *,
        id: str | None = None,
        parent: int | str | None = None,
        offset: Sequence[float] | None = None,
    ) -> Result:
        """Load a scene into the game.

        Adds the entities of a scene file to the running game at once, under new ids, and answers a handle
        for scene_additive_unload. The environment stays as it is.

        Args:
            scene: An alias of game.json's `scenes`, a path, or a name in scenes/.
            id: Its handle. Default: the scene's short name. One that is taken gets #2, #3 and so on.
            parent: The entity to put its roots under.
            offset: Added to the position of its root entities.
        """
        return self._forward("scene_additive_load", locals())

    def scene_additive_unload(
        self,
        handle: str,
    ) -> Result:
        """Unload an additive scene.

        Removes at once the entities that an additive load made. Other entities that were put under them
        stay where they are, as roots, and are listed as orphans.

        Args:
            handle: As the load gave it.
        """
        return self._forward("scene_additive_unload", locals())

    def save_game(
        self,
        slot: str,
        *,
        meta: Mapping[str, Any] | None = None,
    ) -> Result:
        """Save the game.

        Saves the game that is being played to a slot, at once: the entities that have the component
        `persist` with their running scripts, the game's vars, the scene's name, the clock and the random
        generator. Scripts get `on saved` in the next tick. This is the player's save; scene_save saves the
        scene being edited.

        Args:
            slot: The slot's name: 1 to 64 of a-z, 0-9, _ and -.
            meta: Anything for a menu to show, such as {"chapter": 2}.
        """
        return self._forward("save_game", locals())

    def load_game(
        self,
        slot: str,
    ) -> Result:
        """Load a saved game.

        Loads a slot into the game that is being played, at once. It changes scene if need be, restores or
        recreates the saved entities, and removes those with `persist` that were gone then or came later.
        Other entities stay as they are. Scripts get `on loaded` in the next tick. A save that is damaged
        or too new changes nothing.

        Args:
            slot: The slot's name: 1 to 64 of a-z, 0-9, _ and -.
        """
        return self._forward("load_game", locals())

    def save_list(self) -> Result:
        """List saved games.

        Lists the slots that hold a saved game, with their folder and the `saves` settings of game.json. One
        that cannot be read is a warning.
        """
        return self._forward("save_list", locals())

    def save_inspect(
        self,
        slot: str,
        *,
        max_diffs: int | None = None,
    ) -> Result:
        """Compare a saved game.

        Compares a slot with the game that is being played, and so shows what load_game would change: each
        saved entity that is missing or differs, field by field, those that would be removed, and the
        game's vars.

        Args:
            slot: The slot's name: 1 to 64 of a-z, 0-9, _ and -.
            max_diffs: The most differences to list. From 1 to 5000. Default 200.
        """
        return self._forward("save_inspect", locals())

    def save_delete(
        self,
        slot: str,
    ) -> Result:
        """Delete a saved game.

        Deletes the saved game in a slot. This cannot be undone.

        Args:
            slot: The slot's name: 1 to 64 of a-z, 0-9, _ and -.
        """
        return self._forward("save_delete", locals())
