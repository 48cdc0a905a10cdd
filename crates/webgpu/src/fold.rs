//! Fits a CUDA launch into an adapter's limits. `launch.wgsl` plays the threads that do not fit.

use whichthread_geometry::{Dim3, Launch};

/// The workgroups for `unfolded_launch.wgsl`, or why the adapter cannot run `launch` unfolded.
pub(crate) fn unfolded(launch: Launch, limits: &wgpu::Limits) -> Result<Dim3, String> {
    if fit(launch, limits).block != launch.block {
        let most = limits.max_compute_invocations_per_workgroup;
        return Err(format!("this adapter's workgroups hold at most {most}"));
    }
    let layers = launch.grid.x.div_ceil(limits.max_compute_workgroups_per_dimension);
    Ok(Dim3::new(launch.grid.x.div_ceil(layers), launch.grid.y, layers))
}

/// The workgroup count and size to dispatch for `launch`: `launch` itself where it fits.
pub(crate) fn fit(launch: Launch, limits: &wgpu::Limits) -> Launch {
    let mut block = [
        launch.block.x.min(limits.max_compute_workgroup_size_x),
        launch.block.y.min(limits.max_compute_workgroup_size_y),
        launch.block.z.min(limits.max_compute_workgroup_size_z),
    ];
    while Dim3::from(block).volume() > limits.max_compute_invocations_per_workgroup.into() {
        if let Some(longest) = block.iter_mut().max() {
            *longest = longest.div_ceil(2);
        }
    }
    let most = limits.max_compute_workgroups_per_dimension;
    let grid = <[u32; 3]>::from(launch.grid).map(|blocks| blocks.min(most));
    Launch { grid: grid.into(), block: block.into() }
}
