#include "app/batch/batch_runner.h"

#include <optional>
#include <stop_token>
#include <utility>

#include "app/document/backend.h"
#include "app/theme/plain_text.h"
#include "core/base/text.h"
#include "core/engine/engine.h"
#include "core/io/open_cube.h"
#include "gpu/failure.h"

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

void BatchRunner::run(const std::stop_token& stop, const BatchRequest& request, DeviceOptions device) {
    Batch batch{request};
    std::shared_ptr<Executor> executor;
    std::optional<std::stop_callback<std::function<void()>>> cancel;
    const auto open = [&](const Recipe& recipe) {
        if (!executor) {
            executor = makeExecutor(device);
            cancel.emplace(stop, [running = executor] { running->progress().setCancelled(true); });
        }
        executor->memory().trim();
        auto engine = std::make_unique<Engine>(executor, openCube(toPath(recipe.cube), recipe.open), Residency::Stream);
        engine->setRecipe(recipe);
        return engine;
    };
    // The open cube may leave too little of the GPU's memory.
    const auto withFallback = [&](const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            if (!isGpuFailure(error) || std::exchange(device.device, Device::Cpu) == Device::Cpu) {
                throw;
            }
            executor.reset();
            work();
        }
    };
    try {
        for (int index = 0; index < std::ssize(request.cubes) && !stop.stop_requested(); ++index) {
            emit cubeBegan(index);
            emit cubeEnded(index, toQt(batch.run(request.cubes[index], open, withFallback)));
        }
    } catch (const Cancelled&) {
        batch.finish();
        throw;
    }
    batch.finish();
}

}  // namespace bandscope
