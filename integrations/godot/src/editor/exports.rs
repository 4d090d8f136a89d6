//! Godot starts an extension's editor plugins whether or not the addon's plugin is enabled. The
//! export plugin is added from here, so that no export goes without its personalities.

use godot::classes::{EditorExportPlugin, EditorPlugin, IEditorPlugin, Script};
use godot::prelude::*;

const SCRIPT: &str = "res://addons/foeman/editor/export.gd";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct FoemanExports {
    exporter: Option<Gd<EditorExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for FoemanExports {
    fn enter_tree(&mut self) {
        self.exporter = crate::logged(|| {
            let exporter = try_load::<Script>(SCRIPT)?.try_call("new", &[])?.try_to()?;
            self.base_mut().add_export_plugin(&exporter);
            Ok(exporter)
        });
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}
