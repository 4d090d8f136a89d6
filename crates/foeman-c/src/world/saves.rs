//! Saves and checkpoints.

use std::ffi::c_char;

use foeman::{Checkpoint, Loaded, World};

use super::FoemanWorld;
use crate::abi::*;

static CHECKPOINTS: Registry<Checkpoint> = Registry::of("checkpoint");

/// A moment of a world, in memory, to go back to.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanCheckpoint {
    /// Zero for none.
    pub bits: u64,
}

/// How a save was loaded.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanLoaded {
    /// How many living agents were left out, because the cast no longer has their personalities.
    pub dropped: u32,
    /// Whether the world goes on bit for bit as its original did. If not, the cast or the release
    /// has changed, and bodies start from rest.
    pub is_exact: bool,
}

impl Growable for FoemanLoaded {}

impl FoemanWorld {
    /// What was asked or told before a jump in time means nothing after it.
    fn jump<T>(self, work: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
        self.host(|host| {
            let outcome = work(&mut host.world)?;
            host.taken.forget();
            host.asked.outdate_all();
            Ok(outcome)
        })
    }
}

fn describe(loaded: Loaded) -> FoemanLoaded {
    FoemanLoaded { dropped: loaded.dropped.len() as u32, is_exact: loaded.is_exact }
}

/// The whole world with its level and directors. It holds neither the cast, nor what the game has
/// bound, nor events that have not been taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_save(
    world: FoemanWorld,
    bytes: *mut FoemanBytes,
) -> FoemanStatus {
    answer(bytes, || world.read(|world| Ok(lend_bytes(world.save()))))
}

/// Saves to a file, which is replaced only once the new one is complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_save_file(
    world: FoemanWorld,
    path: *const c_char,
) -> FoemanStatus {
    call(|| world.read(|world| Ok(world.save_file(text(path, "path")?)?)))
}

/// Makes the world that of a save, in which the handles of that time hold again. A save that is
/// damaged is refused, and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_load(
    world: FoemanWorld,
    data: *const u8,
    size: usize,
    loaded: *mut FoemanLoaded,
    loaded_size: usize,
) -> FoemanStatus {
    answer_grown(loaded, loaded_size, || {
        world.jump(|world| Ok(describe(world.load(slice(data, size, "data")?)?)))
    })
}

/// The same, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_load_file(
    world: FoemanWorld,
    path: *const c_char,
    loaded: *mut FoemanLoaded,
    loaded_size: usize,
) -> FoemanStatus {
    answer_grown(loaded, loaded_size, || {
        world.jump(|world| Ok(describe(world.load_file(text(path, "path")?)?)))
    })
}

/// Takes a checkpoint, which is much quicker than a save, as for rollback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_take_checkpoint(
    world: FoemanWorld,
    checkpoint: *mut FoemanCheckpoint,
) -> FoemanStatus {
    answer(checkpoint, || {
        world.read(|world| Ok(FoemanCheckpoint { bits: CHECKPOINTS.add(world.checkpoint()) }))
    })
}

/// Goes back to a checkpoint, and from there the same calls give the same bits.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_restore(
    world: FoemanWorld,
    checkpoint: FoemanCheckpoint,
) -> FoemanStatus {
    call(|| {
        CHECKPOINTS.read(checkpoint.bits, |checkpoint| {
            world.jump(|world| {
                world.restore(checkpoint);
                Ok(())
            })
        })
    })
}

/// Frees a checkpoint.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_checkpoint_free(checkpoint: FoemanCheckpoint) -> FoemanStatus {
    call(|| CHECKPOINTS.free(checkpoint.bits))
}
