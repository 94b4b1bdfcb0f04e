#include "core/export/cube_export.h"

#include "core/cube/kernels.h"
#include "core/export/raster_writer.h"

namespace bandscope {

void exportCube(const Cube& cube, const std::filesystem::path& file) {
    const CubeShape& shape = cube.shape();
    RasterDescription raster{.extent = shape.extent,
                             .bands = shape.axis.size(),
                             .unit = shape.axis.unit(),
                             .quantity = shape.quantity,
                             .description = "Exported by Bandscope",
                             .ground = shape.ground};
    if (shape.hasAxis) {
        raster.positions.assign(shape.axis.positions().begin(), shape.axis.positions().end());
    }
    Executor& executor = cube.executor();
    writeRaster(file, raster, executor.progress(), "Exporting the cube", [&](IndexRange rows, std::byte* out) {
        cube.forEachSlab(cube.allBands(), rows, [&](const Slab& slab) {
            const Array<Plane> planes = executor.upload(slab.planes);
            const Array<float> values = executor.allocate<float>(slab.pixels * raster.bands);
            executor.forEachTile(
                std::int64_t{slab.rows.count()} * raster.bands, 0,
                cube::CopyLines{
                    .planes = planes.data(), .bands = raster.bands, .width = shape.extent.width, .out = values.data()});
            executor.downloadBytes(out + ((slab.rows.first - rows.first) * raster.rowBytes()), values.data(),
                                   slab.rows.count() * raster.rowBytes());
        });
    });
}

}  // namespace bandscope
