package io.hcmconnect.successfactors;

import io.hcmconnect.engine.changes.WatchFeed;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.successfactors.changes.compound.EmployeeFeed;
import io.hcmconnect.successfactors.changes.odata.EntityWatch;
import io.hcmconnect.successfactors.ids.UnknownIds;
import io.hcmconnect.successfactors.odata.OData;
import io.hcmconnect.successfactors.sfapi.Sfapi;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import java.time.Clock;
import java.util.List;

/** Opens the feeds of CompoundEmployee and of OData entities. */
final class SuccessFactorsChanges implements ChangeOperation {
    private final OData odata;
    private final Sfapi sfapi;
    private final QueryOperation queries;
    private final UnknownIds unknownIds;
    private final PickListCache pickLists;
    private final Clock clock;

    SuccessFactorsChanges(
            OData odata,
            Sfapi sfapi,
            QueryOperation queries,
            UnknownIds unknownIds,
            PickListCache pickLists,
            Clock clock) {
        this.odata = odata;
        this.sfapi = sfapi;
        this.queries = queries;
        this.unknownIds = unknownIds;
        this.pickLists = pickLists;
        this.clock = clock;
    }

    @Override
    public List<Setting> options(String object) {
        return Sfapi.owns(object) ? List.of() : List.of(WatchFeed.OVERLAP);
    }

    @Override
    public Feed open(FeedRequest request) {
        String object = request.query().object();
        ValidationErrors errors = new ValidationErrors();
        if (!request.events().isEmpty()) {
            errors.add(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    "A SuccessFactors feed takes no events: it reports every change of the selected data. For hires and terminations, use the object Employee.");
        }
        if (!Sfapi.owns(object)) {
            return EntityWatch.open(odata, queries, unknownIds, request, clock, errors);
        } else if (sfapi.source(object) instanceof CompoundEmployeeSource employees) {
            return EmployeeFeed.open(employees, unknownIds, pickLists, request, clock, errors);
        }
        throw ConnectorException.invalid(
                Code.UNSUPPORTED,
                Place.NONE,
                object + " has no change feed. CompoundEmployee and the OData entities have one.");
    }
}
