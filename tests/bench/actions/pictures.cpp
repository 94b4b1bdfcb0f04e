#include "core/interpolation/interpolator.h"
#include "core/scene/sampling.h"
#include "tests/bench/action.h"

namespace bandscope::bench {
namespace {

/// The default Knab kernel in the given "form", at the positions in the map "positions" on the signal in "signal".
Trial interpolateSignal(const Request& request) {
    request.useVariant(0);
    const Interpolator kernel{{.form = request.arguments.at("form").get<KernelForm>()}};
    const Array<float> signal = request.engine->map("signal").values.slice(0, request.arguments.at("samples"));
    const Array<float> positions = request.engine->map("positions").values;
    auto last = std::make_shared<Array<float>>();
    return {.run = [=, &request](int /*variant*/) { *last = kernel.at(request.executor, signal, positions); },
            .answer = [last, &request] { return request.executor.download(*last); }};
}

/// The map "m" of each variant: in "size" pixels, with the project's magnification.
Trial resizeMap(const Request& request) {
    std::vector<Scene> scenes;
    for (int variant = 0; variant < std::ssize(request.recipes); ++variant) {
        request.useVariant(variant);
        Scene& scene = scenes.emplace_back(
            Scene::blank(request.engine->cube().shape(), request.engine->recipe().view.magnification));
        scene.map = request.engine->map("m");
    }
    const nlohmann::json& size = request.arguments.at("size");
    const Viewport viewport = Viewport::whole(scenes.front().extent, {size.at(0), size.at(1)});
    auto last = std::make_shared<Map>();
    auto sampler = std::make_shared<Sampler>(request.executor);
    return {.run = [=](int variant) { *last = sampler->map(scenes[variant], viewport, Reduction::Area); },
            .answer = [last, &request] { return request.executor.download(last->values); }};
}

const bool kPictureActionsAdded = addAction("interpolate", interpolateSignal) && addAction("resize", resizeMap);

}  // namespace
}  // namespace bandscope::bench
