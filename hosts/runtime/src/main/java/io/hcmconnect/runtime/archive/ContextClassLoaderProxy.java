package io.hcmconnect.runtime.archive;

import io.hcmconnect.spi.Connector;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a class loader the context class loader whenever its code is called through the SPI. Whatever crosses the
 * boundary and can be called later is guarded in turn: operations, results, lazy structures, and the host's callbacks.
 */
final class ContextClassLoaderProxy {
    /** The SPI's interfaces that have behaviour, and the iterator of rows to write. */
    private static final ClassValue<Class<?>[]> CALLABLE = new ClassValue<>() {
        @Override
        protected Class<?>[] computeValue(Class<?> type) {
            return supertypes(type)
                    .filter(face -> face.isInterface() && !face.isSealed())
                    .filter(face -> face == Iterator.class || face.getName().startsWith("io.hcmconnect.spi."))
                    .distinct()
                    .toArray(Class<?>[]::new);
        }
    };

    private final @Nullable ClassLoader loader;

    private interface Call<T, E extends Throwable> {
        T run() throws E;
    }

    ContextClassLoaderProxy(@Nullable ClassLoader loader) {
        this.loader = loader;
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        Stream<Class<?>> direct =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
        return Stream.concat(Stream.of(type), direct.flatMap(ContextClassLoaderProxy::supertypes));
    }

    <T> T within(Supplier<T> work) {
        return call(work::get);
    }

    private <T, E extends Throwable> T call(Call<T, E> work) throws E {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return work.run();
        } finally {
            thread.setContextClassLoader(outer);
        }
    }

    <T> T guard(Class<T> type, T target) {
        return type.cast(Objects.requireNonNull(guard(target)));
    }

    private @Nullable Object guard(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(this::guard);
        } else if (value instanceof Structure structure) {
            return guardStructure(structure, new ConcurrentHashMap<>());
        } else if (value instanceof ObjectType type) {
            Map<Structure, Structure> guarded = new ConcurrentHashMap<>();
            ObjectType.Builder copy = type.toBuilder()
                    .record(guardStructure(type.record(), guarded))
                    .criteria(guardStructure(type.criteria(), guarded));
            type.input().ifPresent(input -> copy.input(guardStructure(input, guarded)));
            return copy.build();
        } else if (value == null || CALLABLE.get(value.getClass()).length == 0) {
            return value;
        }
        return Proxy.newProxyInstance(
                Connector.class.getClassLoader(),
                CALLABLE.get(value.getClass()),
                (proxy, method, arguments) -> invoke(value, proxy, method, arguments));
    }

    /** One copy for each structure, so that a type that contains itself still does. */
    private Structure guardStructure(Structure structure, Map<Structure, Structure> guarded) {
        return guarded.computeIfAbsent(
                structure,
                original -> Structure.lazy(
                        original.name(),
                        () -> guardFields(within(original::nearFields), guarded),
                        () -> guardFields(within(original::fields), guarded)));
    }

    private List<Field> guardFields(List<Field> fields, Map<Structure, Structure> guarded) {
        return fields.stream()
                .map(field -> field.type() instanceof Structure inner
                        ? field.withType(guardStructure(inner, guarded))
                        : field)
                .toList();
    }

    private @Nullable Object invoke(Object target, Object proxy, Method method, Object @Nullable [] arguments)
            throws Throwable {
        if (method.isDefault()
                && (method.getReturnType() == Stream.class || method.getName().equals("forEachRemaining"))) {
            // These pull later, or call the host back: each pull must come through here.
            return InvocationHandler.invokeDefault(proxy, method, arguments);
        } else if (arguments != null && method.getName().equals("equals")) {
            return proxy == arguments[0];
        }
        ContextClassLoaderProxy caller =
                new ContextClassLoaderProxy(Thread.currentThread().getContextClassLoader());
        Object[] passed = arguments == null
                ? null
                : Stream.of(arguments).map(caller::guard).toArray();
        try {
            return guard(call(() -> method.invoke(target, passed)));
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        }
    }
}
