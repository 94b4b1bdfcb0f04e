#include "app/batch/batch_runner.h"

#include "app/document/backend.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/io/open_cube.h"

namespace bandscope {

void BatchRunner::start(BatchRequest request, const DeviceOptions& device) {
    m_thread = std::jthread{[this, request = std::move(request), device](const std::stop_token& stop) {
        try {
            run(stop, request, device);
            emit finished({});
        } catch (const std::exception&) {
            emit finished(messageOf(std::current_exception()));
        }
    }};
}

void BatchRunner::run(const std::stop_token& stop, const BatchRequest& request, const DeviceOptions& device) {
    Batch batch{request};
    const std::shared_ptr<Executor> executor = makeExecutor(device);
    const std::stop_callback cancel{stop, [&] { executor->progress().setCancelled(true); }};
    const auto open = [&](const Recipe& recipe) {
        executor->memory().trim();
        auto engine = std::make_unique<Engine>(executor, openCube(toPath(recipe.cube), recipe.open), Residency::Stream);
        engine->setRecipe(recipe);
        return engine;
    };
    try {
        for (int index = 0; index < std::ssize(request.cubes) && !stop.stop_requested(); ++index) {
            emit cubeBegan(index);
            emit cubeEnded(index, toQt(batch.run(request.cubes[index], open)));
        }
    } catch (const Cancelled&) {
        batch.finish();
        throw;
    }
    batch.finish();
}

}  // namespace bandscope
