package io.hcmconnect.engine.picklist;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;
import static io.hcmconnect.spi.SupportedFor.Audience.NOBODY;

import com.github.benmanes.caffeine.cache.Cache;
import io.hcmconnect.engine.cache.MemoryCache;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.picklist.PickLists;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One connection's pick lists, so tenants never mix. Each list is loaded once however many threads ask, and again after
 * an hour. Past 200,000 options in all, the least used lists are dropped.
 */
@SupportedFor(CONNECTORS)
public final class PickListCache implements PickLists {
    private static final long MAX_OPTIONS = 200_000;
    private static final Set<Kind> UNREADABLE = Set.of(Kind.INVALID, Kind.PERMISSION, Kind.REFUSED);

    /** Reads lists from the service. */
    @FunctionalInterface
    public interface Loader {
        /**
         * Every option, inactive ones too.
         *
         * @throws ConnectorException of kind {@code INVALID} if there is no such list
         */
        List<PickListOption> load(String listId);
    }

    private final Loader loader;
    private final String locale;
    private final Cache<String, PickListIndex> lists;

    public PickListCache(Loader loader, String locale, Clock clock) {
        this.loader = loader;
        this.locale = locale;
        this.lists = MemoryCache.forAnHour(clock)
                .maximumWeight(MAX_OPTIONS)
                // A list heavier than the whole cache would be dropped at once, and loaded for every record.
                .weigher((String id, PickListIndex list) ->
                        (int) Math.min(list.options().size() + 1, MAX_OPTIONS / 4))
                .build();
    }

    @Override
    public String locale() {
        return locale;
    }

    @Override
    public List<PickListOption> options(String listId) {
        return list(listId).options();
    }

    @Override
    public String translate(String listId, String value, PickListForm from, PickListForm to) {
        return list(listId).translate(value, from, to, false, Set::of);
    }

    /** Like {@link #translate}, but nothing for a value that has no one spelling in that form. */
    public Optional<String> spelling(String listId, String value, PickListForm from, PickListForm to) {
        return list(listId).onlySpelling(value, from, to);
    }

    /**
     * What is wrong with the first value that a field cannot hold. Inactive options count, since old records keep them.
     * A list that is missing, forbidden or empty proves nothing.
     */
    @SupportedFor(NOBODY)
    public Optional<String> whyNoOption(PickListBinding binding, List<String> values) {
        PickListIndex list;
        try {
            list = list(binding.listId());
        } catch (ConnectorException e) {
            if (UNREADABLE.contains(e.kind())) {
                return Optional.empty();
            }
            throw e;
        }
        return values.stream()
                .filter(value -> list.lacks(value, binding.possibleForms()))
                .findFirst()
                .map(value -> list.whyLacking(value, binding.form()));
    }

    PickListIndex list(String listId) {
        return lists.get(listId, id -> new PickListIndex(id, locale, loader.load(id)));
    }
}
