//! `QuickJS`, within the limits. The functions that it calls are those that `api.js` returns.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rquickjs::context::EvalOptions;
use rquickjs::convert::Coerced;
use rquickjs::function::Rest;
use rquickjs::object::Property;
use rquickjs::{Array, Context, Ctx, Function, IntoJs, Object, Runtime, Value as Js};

use super::closures::{Subject, has_private_members};
use super::world::{Job, SharedWorld};
use crate::bits::Bits;
use crate::digest::Digest;
use crate::expr::Evaluated;
use crate::limits;
use crate::value::Value;

pub(crate) const WHY_ABSENT: Option<&str> = None;

/// One function, so that scripts see none of its names.
const LIBRARY: &str = concat!(
    "(function (host) { 'use strict';",
    include_str!("js/world.js"),
    include_str!("js/heap.js"),
    include_str!("js/closures.js"),
    include_str!("js/origins.js"),
    include_str!("js/copy.js"),
    include_str!("js/api.js"),
    "return api; })"
);

/// How often the engine asks whether it may go on.
const STEPS_A_POLL: usize = 10_000;
const STEPS_A_WORK: usize = 50;
/// How many times the chart's limits the library's own code has.
const LIBRARY_ROOM: u32 = 8;

pub(super) struct Engine {
    context: Context,
    world: SharedWorld,
    meter: Arc<Mutex<Meter>>,
    /// The bytes that the library keeps for making copies, which are not the chart's to answer for.
    kept: usize,
}

/// What the present call has used, and may use.
struct Meter {
    steps: usize,
    most_steps: usize,
    deadline: Instant,
    /// The limit that has stopped it.
    stop: Option<String>,
}

impl Meter {
    fn new(room: u32) -> Self {
        let deadline = Instant::now() + Duration::from_secs(limits::SCRIPT_SECONDS) * room;
        Self { steps: 0, most_steps: limits::SCRIPT_STEPS * room as usize, deadline, stop: None }
    }

    fn must_stop(&mut self) -> bool {
        self.steps += STEPS_A_POLL;
        if self.steps > self.most_steps {
            self.stop = Some(format!("{} steps", limits::SCRIPT_STEPS));
        } else if Instant::now() > self.deadline {
            self.stop = Some(format!("{} seconds", limits::SCRIPT_SECONDS));
        }
        self.stop.is_some()
    }
}

impl Engine {
    pub fn new(world: &SharedWorld) -> Evaluated<Self> {
        let start = || {
            let runtime = Runtime::new()?;
            let context = Context::full(&runtime)?;
            context.with(|ctx| install(&ctx, world))?;
            let meter = Arc::new(Mutex::new(Meter::new(1)));
            let polled = meter.clone();
            let must_stop = move || polled.lock().map_or(true, |mut meter| meter.must_stop());
            runtime.set_interrupt_handler(Some(Box::new(must_stop)));
            rquickjs::Result::Ok(Self { context, world: world.clone(), meter, kept: 0 })
        };
        start().map_err(|error| format!("the script engine cannot start: {error}"))
    }

    /// Makes a call of the library whose memory stays in use.
    pub fn keep(&mut self, function: &str, arguments: &[Value]) -> Evaluated {
        let used =
            || usize::try_from(self.context.runtime().memory_usage().malloc_size).unwrap_or(0);
        let (before, result) = (used(), self.call(Job::Library, function, arguments));
        self.kept += used().saturating_sub(before);
        result
    }

    pub fn call(&self, job: Job, function: &str, arguments: &[Value]) -> Evaluated {
        let meter = || self.meter.lock().unwrap_or_else(PoisonError::into_inner);
        let room = if job == Job::Library { LIBRARY_ROOM } else { 1 };
        *meter() = Meter::new(room);
        self.context.runtime().set_memory_limit(limits::SCRIPT_MEMORY * room as usize + self.kept);
        self.context.runtime().set_max_stack_size(limits::SCRIPT_STACK);
        let mut result = self
            .context
            .with(|ctx| call(&ctx, function, arguments).map_err(|error| describe(&ctx, &error)));
        let runtime = self.context.runtime();
        while runtime.is_job_pending() {
            let failure = self.context.with(|ctx| {
                let thrown = ctx.drain_jobs().err()?.into_value(&ctx);
                Some(describe(&ctx, &thrown.map_or_else(|error| error, |thrown| ctx.throw(thrown))))
            });
            // A chain of promises outlives an interrupt. With no stack, none of its calls is made.
            runtime.set_max_stack_size(1);
            result = result.and_then(|value| failure.map_or(Ok(value), Err));
        }

        let mut meter = meter();
        let limit = meter.stop.take().or_else(|| match result.as_ref().err()? {
            // With no room even for an error, the engine throws null.
            reason if reason == "null" || reason.contains("out of memory") => {
                Some(format!("{} MiB of memory", limits::SCRIPT_MEMORY >> 20))
            }
            _ => None,
        });
        // A chart can take the error of a script that runs away, but cannot try it for ever.
        let work = if limit.is_some() { limits::WORK / 2 } else { meter.steps / STEPS_A_WORK };
        self.world.lock().work += work;
        limit.map_or(result, |limit| Err(format!("the script is past its limit of {limit}")))
    }
}

fn run<'js>(ctx: &Ctx<'js>, source: &str, name: &str) -> rquickjs::Result<Js<'js>> {
    let mut options = EvalOptions::default();
    (options.strict, options.filename) = (false, Some(name.to_owned()));
    ctx.eval_with_options(source, options)
}

fn install<'js>(ctx: &Ctx<'js>, shared: &SharedWorld) -> rquickjs::Result<()> {
    let host = Object::new(ctx.clone())?;
    host.set("size", limits::VALUE_SIZE)?;
    host.set("depth", limits::EXPRESSION_DEPTH)?;
    let run_script = |ctx: Ctx<'js>, source: String| run(&ctx, &source, "script").map(drop);
    host.set("run", Function::new(ctx.clone(), run_script)?)?;
    host.set("isProxy", Function::new(ctx.clone(), |value: Js<'js>| value.is_proxy())?)?;

    let digest = |text: String| format!("{:x}", Digest::of(&text).0);
    host.set("digest", Function::new(ctx.clone(), digest)?)?;

    let has_private = |class: String| has_private_members(&class);
    host.set("hasPrivateMembers", Function::new(ctx.clone(), has_private)?)?;
    let closures = shared.lock().closures.clone();
    host.set("hasText", Function::new(ctx.clone(), move |text: String| closures.has_text(&text))?)?;
    let closures = shared.lock().closures.clone();
    let hidden = move |text: String, is_remade, is_member, is_copied: Function<'js>| {
        let is_copied = &|text: &str| is_copied.call((text,)).unwrap_or(false);
        let subject = Subject { text: &text, is_remade, is_member, is_copied };
        closures.hidden_variable(&subject).map(str::to_owned)
    };
    host.set("hiddenVariable", Function::new(ctx.clone(), hidden)?)?;

    let world = shared.clone();
    let is_active = move |name: String| {
        let world = world.lock();
        let state = world.states.get(&*name).filter(|&state| state / 64 < world.active.len());
        state.is_some_and(|&state| world.active.has(state))
    };
    host.set("isActive", Function::new(ctx.clone(), is_active)?)?;
    let world = shared.clone();
    #[expect(clippy::cast_precision_loss, reason = "it is exact for 285,000 years")]
    host.set("now", Function::new(ctx.clone(), move || world.lock().now.as_millis() as f64)?)?;
    let world = shared.clone();
    host.set("random", Function::new(ctx.clone(), move || world.lock().next_random())?)?;
    let world = shared.clone();
    let log = move |line: String| {
        let mut world = world.lock();
        world.console_bytes += line.len() + 1;
        let has_room = world.console_bytes <= limits::VALUE_SIZE;
        world.console.extend(has_room.then_some(line));
        has_room
    };
    host.set("log", Function::new(ctx.clone(), log)?)?;

    let api: Object<'js> = run(ctx, LIBRARY, "library")?.get::<Function<'js>>()?.call((host,))?;
    ctx.store_userdata(api).map(drop).map_err(|_| rquickjs::Error::Unknown)
}

fn call<'js>(ctx: &Ctx<'js>, function: &str, arguments: &[Value]) -> rquickjs::Result<Value> {
    let api = ctx.userdata::<Object<'js>>().ok_or(rquickjs::Error::Unknown)?.clone();
    let arguments = arguments.iter().map(|argument| to_js(ctx, argument));
    let arguments = Rest(arguments.collect::<rquickjs::Result<Vec<_>>>()?);
    from_js(&api.get::<_, Function<'js>>(function)?.call((arguments,))?, 0)
}

fn describe(ctx: &Ctx<'_>, error: &rquickjs::Error) -> String {
    if !error.is_exception() {
        return error.to_string();
    }
    let thrown = ctx.catch();
    let text = thrown.get::<Coerced<String>>().map_or_else(|_| "it failed".into(), |text| text.0);
    let stack = thrown.as_exception().and_then(rquickjs::Exception::stack).unwrap_or_default();
    // Looking at what was thrown can itself throw.
    drop(ctx.catch());
    let text: String = text.chars().take(limits::NAME_BYTES).collect();
    if text.contains("call stack size") {
        return format!(
            "the script is past its limit of {} KiB of stack",
            limits::SCRIPT_STACK >> 10
        );
    }
    let line = stack.lines().find_map(|frame| {
        let (_, place) = frame.split_once("script:").or_else(|| frame.split_once("<input>:"))?;
        place.split(':').next()?.parse::<u32>().ok()
    });
    match line {
        Some(line @ 2..) => format!("{text}, on line {line} of its script"),
        _ => text,
    }
}

fn to_js<'js>(ctx: &Ctx<'js>, value: &Value) -> rquickjs::Result<Js<'js>> {
    match value {
        Value::Undefined => Ok(Js::new_undefined(ctx.clone())),
        Value::Null => Ok(Js::new_null(ctx.clone())),
        Value::Bool(value) => value.into_js(ctx),
        Value::Number(number) => Ok(Js::new_float(ctx.clone(), *number)),
        Value::String(text) => (**text).into_js(ctx),
        Value::Array(items) => {
            let array = Array::new(ctx.clone())?;
            items.iter().enumerate().try_for_each(|(at, item)| array.set(at, to_js(ctx, item)?))?;
            array.into_js(ctx)
        }
        Value::Object(fields) => {
            let object = Object::new(ctx.clone())?;
            for (name, value) in fields.iter() {
                // Setting would take `__proto__` for the prototype.
                let field = Property::from(to_js(ctx, value)?);
                object.prop(name, field.writable().enumerable().configurable())?;
            }
            object.into_js(ctx)
        }
    }
}

/// The library's functions give only plain data. The depth is checked all the same, since a script
/// can replace the methods that they use.
fn from_js(value: &Js<'_>, depth: usize) -> rquickjs::Result<Value> {
    if depth > limits::EXPRESSION_DEPTH {
        return Err(rquickjs::Error::new_from_js(value.type_name(), "a chart's value"));
    }
    let Some(object) = value.as_object() else {
        return Ok(match value.as_string() {
            Some(text) => text.to_string_lossy()?.into(),
            None if value.is_null() => Value::Null,
            None => (value.as_bool().map(Value::Bool))
                .or(value.as_number().map(Value::Number))
                .unwrap_or_default(),
        });
    };
    if value.is_array() {
        let length = object.get::<_, u32>("length")?;
        return (0..length).map(|at| from_js(&object.get(at)?, depth + 1)).collect();
    }
    let fields = object.props::<String, Js<'_>>().map(|field| {
        let (name, value) = field?;
        Ok((name, from_js(&value, depth + 1)?))
    });
    Ok(Value::object(fields.collect::<rquickjs::Result<Vec<_>>>()?))
}
