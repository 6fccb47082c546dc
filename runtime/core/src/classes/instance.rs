//! The root class, and the classes that only hold things.

use super::prelude::*;
use crate::{CFrame, Color, Easing, EasingDirection};

/// Which parts a query may find. Each list also covers everything inside its instances.
const QUERY_OPTIONS: Type = Type::Optional(&Type::Record(&[
    ("exclude", Type::Optional(&INSTANCES)),
    ("include", Type::Optional(&INSTANCES)),
    ("solidOnly", Type::Optional(&BOOL)),
    ("collisionGroup", Type::Optional(&TEXT)),
    ("respectCollides", Type::Optional(&BOOL)),
]));
const TWEEN_OPTIONS: Type = Type::Optional(&Type::Record(&[
    ("time", Type::Optional(&NOT_NEGATIVE)),
    ("easing", Type::Optional(&Type::Choice(Easing::NAMES))),
    ("direction", Type::Optional(&Type::Choice(EasingDirection::WORDS))),
    ("repeats", Type::Optional(&Type::Number(Range::ANY))),
    ("reverses", Type::Optional(&BOOL)),
    ("delay", Type::Optional(&NOT_NEGATIVE)),
]));
const MAYBE_RANGE: Type = Type::Optional(&CEILING);

class! {
    /// Anything in the tree. `parent.Name` finds a child when no member has that name.
    Instance [engine_only] {
        stored {
            /// What it is called. Starts as the class name.
            name: Text [TEXT] = "".into();
        }
        derived {
            /// The name of its class.
            className [read_only]: TEXT;
            /// What it is inside. A part or model keeps its place in the world when this changes;
            /// an attachment keeps its `cframe`.
            parent: MAYBE_INSTANCE;
        }
        methods {
            /// Makes a child.
            add(className: Type::ClassName, properties: Type::Optional(&Type::Luau("{ [string]: any }"))) -> Type::Luau("any");
            /// Makes a child for each table of properties. If one is refused, none is made.
            addAll(className: Type::ClassName, list: Type::Luau("{ { [string]: any } }")) -> Type::Luau("{ any }");
            /// Copies it and its contents, except what a Script inside it made. References inside the
            /// copy point inside the copy. Without `parent` the copy is outside the tree.
            clone(parent: MAYBE_INSTANCE) -> Type::Luau("any");
            /// Removes it and its contents for good. References to them become nil.
            destroy();
            /// Destroys every child.
            clearAllChildren();
            /// The first child of that name.
            find(name: TEXT) -> MAYBE_INSTANCE;
            /// The first descendant of that name, in tree order.
            findFirstDescendant(name: TEXT) -> MAYBE_INSTANCE;
            /// Waits for a child of that name. Gives nil after `timeout` seconds.
            waitForChild(name: TEXT, timeout: Type::Optional(&CEILING)) -> Type::Luau("any");
            /// Its children, in the order added.
            children() -> INSTANCES;
            /// Everything inside it in tree order, or only one class and its subclasses.
            descendants(className: Type::Optional(&Type::ClassName)) -> Type::Luau("{ any }");
            /// Its children of a class or its subclasses.
            childrenOfClass(className: Type::ClassName) -> Type::Luau("{ any }");
            /// Its first child of a class or its subclasses, or with `deep` its first such descendant.
            firstChildOfClass(className: Type::ClassName, deep: Type::Optional(&BOOL)) -> MAYBE_INSTANCE;
            /// The nearest ancestor of that name.
            firstAncestor(name: TEXT) -> MAYBE_INSTANCE;
            /// The nearest ancestor of a class or its subclasses.
            firstAncestorOfClass(className: Type::ClassName) -> MAYBE_INSTANCE;
            /// Whether it is of that class or a subclass.
            isA(className: Type::ClassName) -> BOOL;
            /// Whether it is somewhere inside `ancestor`.
            isDescendantOf(ancestor: INSTANCE) -> BOOL;
            /// Whether `descendant` is somewhere inside it.
            isAncestorOf(descendant: INSTANCE) -> BOOL;
            /// Its ancestors' names and its own, joined by dots.
            getFullName() -> TEXT;
            /// Gives it a tag.
            addTag(tag: TEXT);
            /// Takes a tag away.
            removeTag(tag: TEXT);
            /// Whether it has the tag.
            hasTag(tag: TEXT) -> BOOL;
            /// Its tags, in the order added.
            getTags() -> Type::List(&TEXT);
            /// Its descendants with the tag, in tree order.
            byTag(tag: TEXT) -> Type::Luau("{ any }");
            /// Stores a value under a name. Nil removes it.
            setAttribute(name: TEXT, value: Type::Plain);
            /// The value stored under that name, or nil.
            getAttribute(name: TEXT) -> Type::Plain;
            /// All of its attributes.
            getAttributes() -> Type::Luau("{ [string]: any }");
            /// Fires when that attribute changes.
            getAttributeChangedSignal(name: TEXT) -> Type::Luau("Signal<()>");
            /// Fires when that property changes, by a write or by physics.
            getPropertyChangedSignal(name: TEXT) -> Type::Luau("Signal<()>");
            /// Starts moving properties to their goals. By default it takes 1 second, with `"quad"` easing and
            /// the direction `"out"`. A negative `repeats` is for ever.
            tween(goals: Type::Luau("{ [string]: any }"), options: TWEEN_OPTIONS) -> Type::Luau("Tween");
            /// The first part inside it along a ray, then the position, distance and normal of the hit.
            /// `range` is 100 by default. A part that holds `from` is not hit. `solidOnly`, or `respectCollides`, goes by `collides` and
            /// not by `canQuery`, and `collisionGroup` leaves out what that group passes through.
            raycast(from: VECTOR, direction: VECTOR, range: MAYBE_RANGE, options: QUERY_OPTIONS)
                -> MAYBE_PART, VECTOR, NUMBER, VECTOR;
            /// Like `raycast` for a moving ball. The distance is how far its centre went.
            spherecast(from: VECTOR, radius: POSITIVE, direction: VECTOR, range: MAYBE_RANGE, options: QUERY_OPTIONS)
                -> MAYBE_PART, VECTOR, NUMBER, VECTOR;
            /// The parts inside it that overlap a box, oldest first.
            partsInBox(frame: FRAME, size: Type::Size, options: QUERY_OPTIONS) -> Type::List(&PART);
            /// The parts inside it that overlap a ball, oldest first.
            partsInRadius(position: VECTOR, radius: NOT_NEGATIVE, options: QUERY_OPTIONS) -> Type::List(&PART);
        }
        signals {
            /// A property was written with a new value. Motion from physics does not count.
            changed(propertyName: TEXT);
            /// It got a child.
            childAdded(child: INSTANCE);
            /// It lost a child.
            childRemoved(child: INSTANCE);
            /// Something came inside it.
            descendantAdded(descendant: INSTANCE);
            /// Something inside it is about to leave.
            descendantRemoving(descendant: INSTANCE);
            /// It or an ancestor, `moved`, got a new parent.
            ancestryChanged(moved: INSTANCE, parent: MAYBE_INSTANCE);
            /// An attribute was set, changed or removed.
            attributeChanged(name: TEXT);
            /// It is about to be destroyed.
            destroying(instance: INSTANCE);
        }
    }
}

class! {
    /// Groups instances and does nothing else.
    Folder: Instance {}
}

class! {
    /// Holds a number.
    NumberValue: Instance {
        stored {
            /// The number.
            value: f64 [NUMBER] = 0.0;
        }
    }
}

class! {
    /// Holds a string.
    StringValue: Instance {
        stored {
            /// The string.
            value: Text [TEXT] = "".into();
        }
    }
}

class! {
    /// Holds a boolean.
    BoolValue: Instance {
        stored {
            /// The boolean.
            value: bool [BOOL] = false;
        }
    }
}

class! {
    /// Holds a vector.
    Vector3Value: Instance {
        stored {
            /// The vector.
            value: Vec3 [VECTOR] = Vec3::ZERO;
        }
    }
}

class! {
    /// Points at another instance.
    ObjectValue: Instance {
        stored {
            /// The instance.
            value: Link [MAYBE_INSTANCE] = None;
        }
    }
}

class! {
    /// Holds a frame.
    CFrameValue: Instance {
        stored {
            /// The frame.
            value: CFrame [FRAME] = CFrame::IDENTITY;
        }
    }
}

class! {
    /// Holds a colour.
    Color3Value: Instance {
        stored {
            /// The colour.
            value: Color [Type::Color] = Color::rgb(0.0, 0.0, 0.0);
        }
    }
}

class! {
    /// A signal that scripts can find in the tree.
    BindableEvent: Instance {
        signals {
            /// `fire` was called.
            event(values: Type::Luau("...any"));
        }
    }
}
