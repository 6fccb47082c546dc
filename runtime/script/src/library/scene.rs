//! `scene`.

use skidpad_core::scene::{Loader, Scene, write_instances};
use skidpad_core::{Class, Diagnostic, Type, Value};

use super::{Call, Library, builtin};
use crate::errors::located;
use crate::files::place_path;
use crate::luau::Outcome;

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
                let text = write_instances(
                    &call.runtime.tree.borrow(),
                    &Vec::from_iter(listed.items().iter().filter_map(Value::get)),
                );
                call.give(text.as_str())
            },
        ),
    ],
};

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
