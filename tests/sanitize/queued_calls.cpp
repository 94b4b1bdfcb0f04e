// Qt is not instrumented, so ThreadSanitizer cannot see that posting a call to another thread comes before its
// delivery. The linker sends the program's calls of QMetaObject::invokeMethod here, which says that much and no more.

#include <sanitizer/tsan_interface.h>

#include <QObject>

namespace {

class QueuedCall final : public QtPrivate::QSlotObjectBase {
public:
    explicit QueuedCall(QSlotObjectBase* call) : QSlotObjectBase(&perform), m_call(call) { __tsan_release(this); }

private:
    static void perform(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments, bool* /*equal*/) {
        auto* self = static_cast<QueuedCall*>(base);
        __tsan_acquire(self);
        if (operation == Call) {
            self->m_call->call(receiver, arguments);
            __tsan_release(self);  // Either thread may be the last to let go of it.
        } else if (operation == Destroy) {
            self->m_call->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* m_call;
};

}  // namespace

using Invoke = bool(QObject*, QtPrivate::QSlotObjectBase*, Qt::ConnectionType, void*);
Invoke qtInvoke __asm__("__real_" INVOKE_SYMBOL);
Invoke ourInvoke __asm__("__wrap_" INVOKE_SYMBOL);

bool ourInvoke(QObject* receiver, QtPrivate::QSlotObjectBase* call, Qt::ConnectionType type, void* result) {
    return qtInvoke(receiver, new QueuedCall{call}, type, result);
}
