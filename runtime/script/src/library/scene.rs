//! `scene`.

use skidpad_core::scene::{Loader, Scene, write_instances};
use skidpad_core::{Class, Diagnostic, InstanceId, Tree, Type, Value};

use super::{Call, Library, builtin};
use crate::errors::located;
use crate::files::place_path;
use crate::luau::Outcome;

/// In bytes.
const LARGEST_ENCODED: usize = 64 << 20;

pub static LIBRARY: Library = Library {
    name: "scene",
    call: None,
    members: &[
        builtin(
            "load",
            "(path: string, parent: Instance?) -> { any }",
            "Builds a scene file's instances in `parent`, the world by default, and returns the outermost ones.",
            |call| {
                let given = call.text(1)?;
                let path = place_path(&given).map_err(|why| format!("cannot read {given}: {why}"))?;
                call.runtime.depend_on(path.clone());
                build(call, &path, &call.runtime.files.read(&path).map_err(|why| format!("cannot read {path}: {why}"))?)
            },
        ),
        builtin("decode", "(text: string, parent: Instance?) -> { any }", "Like `load`, from text.", |call| {
            build(call, "text", &call.text(1)?)
        }),
        builtin(
            "encode",
            "(instances: { any } | Instance) -> string",
            "Those instances and their contents as a scene's text, without what a Script among them made.",
            |call| {
                let listed = call.runtime.argument(call.stack, 1, &Type::List(&Type::Instance(Class::Instance)))?;
                let (tree, roots) =
                    (call.runtime.tree.borrow(), Vec::from_iter(listed.items().iter().filter_map(Value::get)));
                let mut size = 0;
                if roots.iter().flat_map(|&root| tree.subtree(root)).any(|id| {
                    size += encoded_size(&tree, id);
                    size > LARGEST_ENCODED
                }) {
                    return Err(format!("would give more than {} MB of text", LARGEST_ENCODED >> 20));
                }
                let text = write_instances(&tree, &roots);
                drop(tree);
                call.give(text.as_str())
            },
        ),
    ],
};

/// Roughly, in bytes.
fn encoded_size(tree: &Tree, id: InstanceId) -> usize {
    let length = |value: &Value| value.as_str().map_or(0, str::len);
    let properties = (0..tree.class(id).stored().len() as u8).map(|slot| length(tree.slot(id, slot)));
    let attributes = tree.attributes(id).map(|(name, value)| 16 + name.len() + length(value));
    128 + properties.chain(attributes).chain(tree.tags(id).iter().map(|tag| 4 + tag.len())).sum::<usize>()
}

fn build(call: Call, name: &str, text: &str) -> Outcome {
    let Call { runtime, stack } = call;
    let scene = Scene::parse(name, text).map_err(|why| format!("found a fault at {why}"))?;
    let parent =
        call.optional(2, |call, index| call.instance(index, Class::Instance))?.unwrap_or(runtime.tree.borrow().world());
    let mut loader = Loader::default();
    loader.maker = runtime.running_script();
    let built =
        runtime.make(stack, Some(parent), scene.instances.iter().map(|node| node.identity()), |tree, mut draft| {
            let roots = loader.build(tree, draft.as_deref_mut(), &scene.instances, Some(parent))?;
            loader.link(tree, draft, Some(&roots));
            Ok::<_, skidpad_core::TreeError>((roots, loader.finish(tree)))
        });
    let (roots, mut warnings) = built.map_err(|error| error.to_string())?;
    warnings.extend(
        scene
            .attached
            .iter()
            .map(|entry| format!("what is attached to {} is left out, since only the main scene attaches", entry.to)),
    );
    for warning in warnings {
        runtime.report(Diagnostic::warning(located(stack.thread(), &format!("{name}: {warning}"))));
    }
    runtime.dispatch(stack)?;
    call.give(Value::list(roots))
}
