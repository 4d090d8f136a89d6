//! Events as JSON Lines.

use std::io::{self, Write};

use foeman::AgentId;
use serde_json::{Value, json};

use crate::Sandbox;

/// Fields that hold the designer's own data, which passes through untouched.
const UNTOUCHED: [&str; 2] = ["assets", "parameters"];

/// Writes a line for each event of the tick just played, with names in place of handles.
pub fn write_events(sandbox: &Sandbox, mut out: impl Write) -> io::Result<()> {
    for happening in sandbox.happenings() {
        let Value::Object(mut fields) = serde_json::to_value(happening)? else { continue };
        let event = fields.remove("event").unwrap_or_default();
        write!(out, "{{\"tick\":{},\"event\":{event}", sandbox.tick())?;
        for (key, mut value) in fields {
            if !UNTOUCHED.contains(&key.as_str()) {
                name_agents(&mut value, sandbox);
            }
            write!(out, ",\"{key}\":{value}")?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}

fn name_agents(value: &mut Value, sandbox: &Sandbox) {
    if let Some(bits) = value.get("agent_id").and_then(Value::as_u64) {
        *value = json!(sandbox.figure(AgentId::from_bits(bits)).map(|figure| &figure.name));
    } else if let Value::Array(items) = value {
        items.iter_mut().for_each(|item| name_agents(item, sandbox));
    } else if let Value::Object(fields) = value {
        fields.values_mut().for_each(|field| name_agents(field, sandbox));
    }
}
